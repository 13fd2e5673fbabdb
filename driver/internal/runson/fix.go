package runson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// Fix returns the smallest change to the plan's command that would serve the GPU.
func (v Verdict) Fix(p *planner.Plan) string {
	device := v.GPU.Processor
	if len(v.images) == 0 {
		return fmt.Sprintf("ask about a command that compiles device code, with --offload-arch=%s", device.Name)
	}
	model := v.images[0].Model
	switch {
	case !v.images[0].Device && device.Vendor == gpu.AMD:
		return "compile again with --target=amdgcn-amd-amdhsa -mcpu=" + device.Name
	case !v.images[0].Device:
		return "compile again with --target=nvptx64-nvidia-cuda -march=" + device.Name
	case model == options.HIP && device.Vendor != gpu.AMD, model == options.CUDA && device.Vendor != gpu.NVIDIA:
		return fmt.Sprintf("%s does not build for this vendor's GPUs; port the source, or offload with OpenMP", label.Model(model))
	case model == options.SYCL && !p.Release.Has(release.TriplesServeEveryModel):
		return "SYCL for this GPU " + release.TriplesServeEveryModel.Availability(p.Release)
	case !p.Release.Has(device.Releases):
		return v.fixUnknown(p)
	}
	fix := v.add(p, v.missingIDs()...)
	if ptx := v.ptxToEmbed(p); ptx != "" {
		fix += ", or --cuda-include-ptx=" + ptx + " to have it compiled at load time"
	}
	return fix
}

// missingIDs returns the IDs to add. For one processor, Clang wants a feature
// set in every ID or in none, so they follow the images that it has.
func (v Verdict) missingIDs() []gpu.ID {
	bare := gpu.ID{Processor: v.GPU.Processor}
	i := slices.IndexFunc(v.images, func(i Image) bool { return i.ID.Processor == bare.Processor })
	if i < 0 {
		return []gpu.ID{bare}
	}
	var ids []gpu.ID
	for _, id := range v.unserved() {
		for f, setting := range v.images[i].ID.Settings {
			if setting == gpu.Any {
				id.Settings[f] = gpu.Any
			}
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// add says how to add IDs and keep the present targets.
func (v Verdict) add(p *planner.Plan, ids ...gpu.ID) string {
	// Every named triple gets every --offload-arch, and one of those silences -march=.
	triples := p.Globals.Last("--offload-targets=")
	otherTriple := slices.ContainsFunc(v.images, func(i Image) bool { return i.Triple != options.DeviceFor(ids[0]).Triple })
	byMarch := slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Arg.Is("-march=") })
	if triples == nil || !otherTriple && !byMarch {
		return "add " + archFlags(ids)
	}
	var present []gpu.ID
	for _, t := range p.Targets {
		if t.ID.Processor != nil {
			present = append(present, t.ID)
		}
	}
	replaced := triples.Quoted()
	if byMarch {
		replaced += " and each -Xopenmp-target -march="
	}
	return fmt.Sprintf("replace %s with %s", replaced, archFlags(append(present, ids...)))
}

// archFlags gives each ID a flag of its own, since some releases cut a list short.
func archFlags(ids []gpu.ID) string {
	var flags []string
	for _, id := range ids {
		flags = append(flags, "--offload-arch="+id.String())
	}
	return strings.Join(flags, " ")
}

// ptxToEmbed returns the newest target whose PTX would serve the GPU, or "".
func (v Verdict) ptxToEmbed(p *planner.Plan) string {
	if p.Host.Model != options.CUDA || p.Relocatable && p.NewDriver {
		return ""
	}
	var offered []Image
	for _, t := range p.Targets {
		offered = append(offered, Image{t, true})
	}
	if chosen := best(offered, v.GPU); chosen != nil {
		return chosen.Name()
	}
	return ""
}

// fixUnknown serves a GPU that the release does not know, with a target that it does.
func (v Verdict) fixUnknown(p *planner.Plan) string {
	why := fmt.Sprintf("%s %s", v.GPU.Processor.Name, v.GPU.Processor.Releases.Availability(p.Release))
	var offered []Image
	for _, g := range gpu.All() {
		if p.Release.Has(g.Releases) && !g.SPIRV {
			offered = append(offered, Image{Target: options.DeviceFor(gpu.ID{Processor: g})})
		}
	}
	chosen, ptx := best(offered, v.GPU), v.ptxToEmbed(p)
	switch {
	case chosen != nil && chosen.ID.Processor.Generic && p.Release.CodeObjectVersion < gpu.FirstGenericCodeObject:
		return fmt.Sprintf("%s -mcode-object-version=%d; %s", v.add(p, chosen.ID), gpu.FirstGenericCodeObject, why)
	case chosen != nil:
		return v.add(p, chosen.ID) + "; " + why
	case ptx != "":
		return "add --cuda-include-ptx=" + ptx + "; " + why
	}
	return "use another release; " + why
}

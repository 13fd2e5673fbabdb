package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// fix returns the smallest change that would serve the GPU.
func (v Verdict) fix() string {
	p := v.code.plan
	switch _, fix := v.code.obstacle(); {
	case fix != "":
		return fix
	case p == nil && len(v.code.sets) == 0:
		return "ask about the library or object that has the kernels"
	case p == nil:
		return "build it again for " + join(v.missingIDs(v.GPU.Processor), " and ")
	}
	f := fixer{v, p, p.Compiler}
	if len(v.code.sets) == 0 {
		return f.withoutCode()
	}
	return f.withCode()
}

// missingIDs returns the IDs of a processor to add. A feature must be set in
// every ID of one processor or in none, so they follow the images that it has.
func (v Verdict) missingIDs(p *gpu.Processor) []gpu.ID {
	images := v.unfit()
	i := slices.IndexFunc(images, func(i planner.Image) bool { return i.Target.ID.Processor == p })
	if i < 0 {
		return []gpu.ID{{Processor: p}}
	}
	var ids []gpu.ID
	for _, id := range v.unserved() {
		for f, setting := range images[i].Target.ID.Settings {
			if setting == gpu.Any {
				id.Settings[f] = gpu.Any
			}
		}
		ids = append(ids, gpu.ID{Processor: p, Settings: id.Settings})
	}
	return spell.Distinct(ids)
}

// A fixer changes a command, in the flags of its compiler.
type fixer struct {
	Verdict
	plan     *planner.Plan
	compiler planner.Compiler
}

func (f fixer) withoutCode() string {
	fix := "ask about a command that compiles device code"
	if chosen, ok := f.code.best(f.buildable(""), f.GPU); ok {
		if flags, ok := strings.CutPrefix(f.compiler.AddArchs(f.plan, chosen.Target.ID), "add "); ok {
			fix += ", with " + flags
		}
	}
	return fix
}

func (f fixer) withCode() string {
	device, built := f.GPU.Processor, f.unfit()[0].Target
	if built.Device && (built.Model == options.HIP && device.Vendor != gpu.AMD || built.Model == options.CUDA && device.Vendor != gpu.NVIDIA) {
		return fmt.Sprintf("%s does not build for this vendor's GPUs; port the source, or offload with OpenMP", built.Model.Title())
	}
	var present []planner.Image
	for _, t := range f.plan.Targets {
		present = append(present, planner.Image{Kind: planner.PTX, Target: t})
	}
	_, ptx := f.embed(present)
	if f.compiler.Builds(f.plan, device) != "" {
		fix := f.add(device)
		if ptx != "" {
			fix += ", or " + ptx + " to have it compiled at load time"
		}
		if _, last := device.Toolkits(); last != 0 && f.plan.CUDA == 0 && f.compiler.Builds(f.plan, device) == planner.Code {
			fix += fmt.Sprintf("; CUDA %s is the last that builds %s", last, device.Name)
		}
		return fix
	}
	// The release lacks the GPU's own arch, so look for another that it can load.
	change, why := f.unbuildable(device)
	if chosen, ok := f.code.best(f.buildable(""), f.GPU); ok {
		change = f.add(chosen.Target.ID.Processor)
	} else if ptx != "" {
		change = "add " + ptx
	} else if id, flag := f.embed(f.buildable(planner.PTX)); flag != "" {
		change = f.add(id.Processor) + " " + flag
	}
	return change + "; " + why
}

func (f fixer) add(p *gpu.Processor) string { return f.compiler.AddArchs(f.plan, f.missingIDs(p)...) }

// buildable returns an image for each plain arch that the command could build,
// of the kind that it would be or else of a given kind.
func (f fixer) buildable(as planner.ImageKind) []planner.Image {
	var images []planner.Image
	for _, p := range gpu.All() {
		if kind := f.compiler.Builds(f.plan, p); kind != "" && !p.SPIRV && p.Variant == gpu.Baseline {
			images = append(images, planner.Image{Kind: cmp.Or(as, kind), Target: options.DeviceFor(gpu.ID{Processor: p})})
		}
	}
	return images
}

// embed returns the newest of some PTX that would serve the GPU, and the flag that embeds it, if any.
func (f fixer) embed(offered []planner.Image) (gpu.ID, string) {
	chosen, ok := f.code.best(offered, f.GPU)
	if !ok || f.GPU.Processor.Vendor != gpu.NVIDIA {
		return gpu.ID{}, ""
	}
	return chosen.Target.ID, f.compiler.EmbedPTX(f.plan, chosen.Target.ID)
}

// unbuildable says what else would build for a processor, and why the command cannot.
func (f fixer) unbuildable(p *gpu.Processor) (change, why string) {
	first, last := p.Toolkits()
	switch lacks := p.Availability(f.plan.Release); {
	case len(p.ReleasesOf(f.plan.Release.Family)) == 0:
		return "use another compiler", p.Name + " " + lacks
	case lacks != "":
		return "use another release", p.Name + " " + lacks
	case f.plan.CUDA < first:
		return "use another toolkit", fmt.Sprintf("%s needs CUDA %s or later", p.Name, first)
	}
	return "use another toolkit", fmt.Sprintf("CUDA %s is the last that builds %s", last, p.Name)
}

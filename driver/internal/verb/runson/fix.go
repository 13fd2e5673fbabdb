package runson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// fixFor returns the smallest change that would serve the GPU.
func fixFor(v load.Verdict) string {
	f := fixer{v}
	var fix string
	switch {
	case v.Plan == nil && v.Modes[0].LeftOut:
		fix = "compile its sources for each arch of the device link"
	case v.Plan == nil:
		fix = "build it again for " + join(f.missingIDs(v.GPU.Processor), " and ")
	case len(v.Sets) == 0:
		return f.withoutCode()
	default:
		fix = f.withCode()
	}
	if setting := override(v); setting != "" {
		fix += "; or run it as it is, with " + setting
	}
	return fix
}

// missingIDs returns the IDs of a processor to add. A feature must be set in
// every ID of one processor or in none, so they follow the images that it has.
func (f fixer) missingIDs(p *gpu.Processor) []gpu.ID {
	images := f.Rejected()
	i := slices.IndexFunc(images, func(i planner.Image) bool { return i.Target.ID.Processor == p })
	if i < 0 {
		return []gpu.ID{{Processor: p}}
	}
	var ids []gpu.ID
	for _, id := range f.Unserved() {
		for feature, setting := range images[i].Target.ID.Settings {
			if setting == gpu.Any {
				id.Settings[feature] = gpu.Any
			}
		}
		ids = append(ids, gpu.ID{Processor: p, Settings: id.Settings})
	}
	return spell.Distinct(ids)
}

// A fixer changes a command, in the flags of its compiler.
type fixer struct{ load.Verdict }

func (f fixer) withoutCode() string {
	fix := "ask about a command that compiles device code"
	if chosen, ok := f.Best(f.buildable(""), f.GPU); ok {
		if flags, ok := strings.CutPrefix(f.Plan.Compiler.AddArchs(f.Plan, chosen.Target.ID), "add "); ok {
			fix += ", with " + flags
		}
	}
	return fix
}

func (f fixer) withCode() string {
	device, built := f.GPU.Processor, f.Rejected()[0].Target
	if built.Device && (built.Model == options.HIP && device.Vendor != gpu.AMD || built.Model == options.CUDA && device.Vendor != gpu.NVIDIA) {
		return fmt.Sprintf("%s does not build for this vendor's GPUs; port the source, or offload with OpenMP", built.Model.Title())
	}
	var present []planner.Image
	for _, t := range f.Plan.Targets {
		present = append(present, planner.Image{Kind: planner.PTX, Target: t})
	}
	_, ptx := f.embed(present) // none under --no-jit
	if f.Plan.Compiler.Builds(f.Plan, device) != "" {
		fix := f.add(device)
		if ptx != "" {
			fix += ", or " + ptx + " to have it compiled at load time"
		}
		if _, last := device.Toolkits(); last != 0 && f.Plan.CUDA == 0 && f.Plan.Compiler.Builds(f.Plan, device) == planner.Code {
			fix += fmt.Sprintf("; CUDA %s is the last that builds %s", last, device.Name)
		}
		return fix
	}
	// The release lacks the GPU's own arch, so look for another that it can load.
	change, why := f.unbuildable(device)
	if chosen, ok := f.Best(f.buildable(""), f.GPU); ok {
		change = f.add(chosen.Target.ID.Processor)
	} else if ptx != "" {
		change = "add " + ptx
	} else if id, flag := f.embed(f.buildable(planner.PTX)); flag != "" {
		change = f.add(id.Processor) + " " + flag
	}
	return change + "; " + why
}

func (f fixer) add(p *gpu.Processor) string {
	return f.Plan.Compiler.AddArchs(f.Plan, f.missingIDs(p)...)
}

// buildable returns an image for each plain arch that the command could build,
// of the kind that it would be or else of a given kind.
func (f fixer) buildable(as planner.ImageKind) []planner.Image {
	var images []planner.Image
	for _, p := range gpu.All() {
		if kind := f.Plan.Compiler.Builds(f.Plan, p); kind != "" && !p.SPIRV && p.Variant == gpu.Baseline {
			images = append(images, planner.Image{Kind: cmp.Or(as, kind), Target: options.DeviceFor(gpu.ID{Processor: p})})
		}
	}
	return images
}

// embed returns the newest of some PTX that would serve the GPU, and the flag that embeds it, if any.
func (f fixer) embed(offered []planner.Image) (gpu.ID, string) {
	chosen, ok := f.Best(offered, f.GPU)
	if !ok || f.GPU.Processor.Vendor != gpu.NVIDIA {
		return gpu.ID{}, ""
	}
	return chosen.Target.ID, f.Plan.Compiler.EmbedPTX(f.Plan, chosen.Target.ID)
}

// unbuildable says what else would build for a processor, and why the command cannot.
func (f fixer) unbuildable(p *gpu.Processor) (change, why string) {
	first, last := p.Toolkits()
	lacks := p.Availability(f.Plan.Release)
	switch {
	case f.Plan.Release.Family == release.NVCC && f.Plan.Toolkit() < first && (lacks == "" || len(p.ReleasesOf(release.NVCC)) == 0):
		return "use another toolkit", fmt.Sprintf("%s needs CUDA %s or later", p.Name, first)
	case len(p.ReleasesOf(f.Plan.Release.Family)) == 0:
		return "use another compiler", p.Name + " " + lacks
	case lacks != "":
		return "use another release", p.Name + " " + lacks
	case f.Plan.CUDA < first:
		return "use another toolkit", fmt.Sprintf("%s needs CUDA %s or later", p.Name, first)
	}
	return "use another toolkit", fmt.Sprintf("CUDA %s is the last that builds %s", last, p.Name)
}

package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// Pipeline describes a plan in a line.
func (Compiler) Pipeline(p *planner.Plan) string {
	title := p.Release.Title()
	if isOutline(p.Command) {
		title += " on Windows (the jobs are an outline)"
	}
	switch {
	case len(p.Targets) == 0:
		return title + ", host only"
	case p.Globals.Has("-dlto"):
		return title + ", CUDA, link-time optimisation"
	case p.Relocatable:
		return title + ", CUDA, relocatable device code"
	default:
		return title + ", CUDA"
	}
}

// Purpose says what a job does and why.
func (Compiler) Purpose(p *planner.Plan, j *planner.Job) string {
	if j.Target.Device {
		return devicePurpose(p, j)
	}
	last := len(j.Inputs) - 1
	switch embeds := j.Inputs[last].Type == options.CUDAFatbin; {
	case j.Step == separate:
		return "takes the GPU code out of the source, and leaves C++ with a stub for each kernel"
	case j.Step == planner.Preprocess && embeds:
		return "puts the fat binary into the host's C++, so that any C++ compiler can finish it"
	case j.Step == planner.Preprocess && len(j.Outputs) > 1:
		return "preprocesses the source for the host; nvcc reads the dependencies off the result"
	case j.Step == planner.Preprocess:
		return "preprocesses the source for the host, where __CUDA_ARCH__ is not defined"
	case j.Step == planner.Compile && embeds && last > 0:
		return "compiles the host's C++, which embeds the fat binary and registers its kernels"
	case j.Step == planner.Compile && embeds:
		return "wraps the fat binary in an object that the host's linker can take"
	case j.Step == planner.Compile:
		return "compiles a source that has no GPU code"
	case j.Step == planner.Archive:
		return "packs the objects into a static library"
	case j.Step == prune:
		return "removes from an object the GPU code that the link's archs do not ask for"
	case j.Step == run:
		return "is the program that was built, which -run starts"
	}
	return "links the objects with CUDA's runtime"
}

func devicePurpose(p *planner.Plan, j *planner.Job) string {
	switch j.Step {
	case planner.Preprocess:
		return "preprocesses the source for " + virtualArchOf(p, j) + ", with __CUDA_ARCH__ defined"
	case planner.Compile:
		var made []string
		for _, f := range j.Outputs {
			made = append(made, f.Contents())
		}
		return "compiles the GPU code to " + strings.Join(made, " and ") + " for the virtual arch " + virtualArchOf(p, j)
	case planner.Assemble:
		return "turns " + j.Inputs[0].Contents() + " into machine code for the real arch " + j.Target.Arch
	case planner.Check:
		return "only checks the PTX, since no machine code is made from it"
	case planner.FatBinary:
		return "packs the code of every arch into one fat binary, from which the GPU's driver picks at load time"
	}
	switch {
	case len(j.Outputs) == 0:
		return "only lists the objects with relocatable code, since no real arch is named"
	case p.Globals.Has("-dlto"):
		return "links and optimises the objects' LTO code, and generates the code for " + j.Target.Arch
	case p.Relocatable:
		return "links the objects' relocatable code for " + j.Target.Arch
	}
	return "links any relocatable code for " + j.Target.Arch + " that the objects may hold"
}

// virtualArchOf returns the name of the arch that a source is compiled for in a
// job. Several may have one owner, and then their jobs come in their order.
func virtualArchOf(p *planner.Plan, j *planner.Job) string {
	owned := slices.DeleteFunc(archsOf(nvcc.Of(p.Command).Gencodes), func(a *arch) bool { return a.owner() != j.Target })
	i := slices.IndexFunc(owned, func(a *arch) bool { return strings.Contains(j.Outputs[0].Name, "."+a.name()+".") })
	return owned[max(i, 0)].name()
}

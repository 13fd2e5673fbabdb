package clang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// Builds gives machine code for what the release, the toolkit and the runtime all know.
func (c Compiler) Builds(p *planner.Plan, g *gpu.Processor) planner.ImageKind {
	image := planner.Image{Kind: planner.Code, Target: options.Target{Model: p.Host.Model, ID: gpu.ID{Processor: g}}}
	if !g.KnownTo(p.Release) || !inToolkit(p, g) || c.RuntimeRefuses(p, image) != "" {
		return ""
	}
	return image.Kind
}

// inToolkit reports whether the toolkit, if one is named, can assemble a processor's code.
func inToolkit(p *planner.Plan, g *gpu.Processor) bool {
	first, last := g.Toolkits()
	return p.CUDA == 0 || first <= p.CUDA && (last == 0 || p.CUDA <= last)
}

// RuntimeRefuses knows that OpenMP's runtime learned of generic targets after the compiler.
func (Compiler) RuntimeRefuses(p *planner.Plan, i planner.Image) string {
	if g := i.Target.ID.Processor; g == nil || !g.Generic || i.Target.Model != options.OpenMP || p.Release.Has(trait.OpenMPLoadsGenericCode) {
		return ""
	}
	return "loading generic code in OpenMP " + trait.OpenMPLoadsGenericCode.Availability(p.Release)
}

// AddArchs says how to add IDs and keep the present targets.
func (Compiler) AddArchs(p *planner.Plan, ids ...gpu.ID) string {
	if p.Host.Model == options.SYCL && !p.Release.Has(release.TriplesServeEveryModel) {
		return "SYCL for this GPU " + release.TriplesServeEveryModel.Availability(p.Release)
	}
	return strings.Join(append([]string{addArchs(p, ids)}, flagsFor(p, ids).Other...), " ")
}

func addArchs(p *planner.Plan, ids []gpu.ID) string {
	switch g := ids[0].Processor; {
	case p.Host.Triple.IsGPU() && g.Vendor == gpu.AMD:
		return "compile again with --target=amdgcn-amd-amdhsa -mcpu=" + g.Name
	case p.Host.Triple.IsGPU():
		return "compile again with --target=nvptx64-nvidia-cuda -march=" + g.Name
	}
	// Every named triple gets every --offload-arch, and one of those silences -march=.
	triples := p.Globals.Last("--offload-targets=")
	otherTriple := slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Target.Triple != options.DeviceFor(ids[0]).Triple })
	byMarch := slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Arg.Is("-march=") })
	if triples == nil || !otherTriple && !byMarch {
		return "add " + archFlags(p, ids)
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
	return fmt.Sprintf("replace %s with %s", replaced, archFlags(p, append(present, ids...)))
}

// flagsFor writes some GPUs in the flags of a command's release and driver.
func flagsFor(p *planner.Plan, ids []gpu.ID) options.Flags {
	style := options.StyleOf(p.Command)
	style.HIPCC = false // it has become a command of Clang's
	return cmdline.Flags(options.RequestOf(options.MachineCode, ids...), style)
}

func archFlags(p *planner.Plan, ids []gpu.ID) string {
	return strings.Join(flagsFor(p, ids).Archs, " ")
}

// EmbedPTX returns the flag that embeds the PTX of one of the targets, if the pipeline has room for any.
func (Compiler) EmbedPTX(p *planner.Plan, id gpu.ID) string {
	if p.Host.Model == 0 {
		return ""
	}
	r := options.RequestOf(options.PTX, id)
	r.Relocatable = p.Relocatable
	return strings.Join(cmdline.Flags(r, options.StyleOf(p.Command)).PTX, " ")
}

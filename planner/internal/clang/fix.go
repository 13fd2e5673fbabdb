package clang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// AddArchs says how to add IDs and keep the present targets.
func (Compiler) AddArchs(p *plan.Plan, ids ...gpu.ID) string {
	// Every named triple gets every --offload-arch, and one of those silences -march=.
	triples := p.Globals.Last("--offload-targets=")
	otherTriple := slices.ContainsFunc(p.Images, func(i plan.Image) bool { return i.Target.Triple != options.DeviceFor(ids[0]).Triple })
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

// EmbedPTX returns the flag that embeds the PTX of one of the targets. A package has no room for any.
func (Compiler) EmbedPTX(p *plan.Plan, id gpu.ID) string {
	if p.Host.Model != options.CUDA || p.Relocatable && p.NewDriver {
		return ""
	}
	return "--cuda-include-ptx=" + id.String()
}

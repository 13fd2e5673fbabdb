package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// gencode returns the flag that builds one form of a GPU's code from its own virtual arch.
func gencode(form string, id gpu.ID) string {
	n := number(options.DeviceFor(id))
	return "-gencode arch=compute_" + n + ",code=" + form + "_" + n
}

// AddArchs says how to build for more GPUs. A -gencode ends the default, so that is spelled out.
func (Compiler) AddArchs(p *plan.Plan, ids ...gpu.ID) string {
	var flags []string
	form := machine
	if slices.ContainsFunc(p.Images, func(i plan.Image) bool { return i.Kind == plan.LTO }) {
		form = lto
	}
	for _, id := range ids {
		flags = append(flags, gencode(form, id))
	}
	if len(p.Gencodes) > 0 && p.Gencodes[0].Arg == nil {
		flags = slices.Insert(flags, 0, "-arch="+p.Release.DefaultNVIDIAArch)
	}
	return "add " + strings.Join(flags, " ")
}

// EmbedPTX returns the flag that embeds an arch's PTX.
func (Compiler) EmbedPTX(_ *plan.Plan, id gpu.ID) string { return gencode(virtual, id) }

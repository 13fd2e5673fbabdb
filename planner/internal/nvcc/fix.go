package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// gencode returns the flag that builds one form of a GPU's code from its own virtual arch.
func gencode(form string, id gpu.ID) string {
	n := number(options.DeviceFor(id))
	return "-gencode arch=compute_" + n + ",code=" + form + "_" + n
}

// AddArchs says how to build for more GPUs. A -gencode ends the default, so that is spelled out.
func (Compiler) AddArchs(p *planner.Plan, ids ...gpu.ID) string {
	if why := takesOneArch(p); why != "" {
		return why + "; run it again with -arch=" + ids[0].Processor.Name + " in the place of the present arch"
	}
	var flags []string
	form := machine
	if slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Kind == planner.LTO }) {
		form = lto
	}
	for _, id := range ids {
		flags = append(flags, gencode(form, id))
	}
	if len(nvcc.Of(p.Command).Gencodes) > 0 && nvcc.Of(p.Command).Gencodes[0].Arg == nil {
		flags = slices.Insert(flags, 0, "-arch="+p.Release.DefaultNVIDIAArch)
	}
	return "add " + strings.Join(flags, " ")
}

// EmbedPTX returns the flag that embeds an arch's PTX.
func (Compiler) EmbedPTX(p *planner.Plan, id gpu.ID) string {
	if takesOneArch(p) != "" {
		return ""
	}
	return gencode(virtual, id)
}

// takesOneArch says why no -gencode can be added to a command, or returns "".
func takesOneArch(p *planner.Plan) string {
	switch {
	case slices.Contains([]string{"-cubin", "-ptx", "-optix-ir", "-ltoir"}, nvcc.Of(p.Command).Phase):
		return nvcc.Of(p.Command).Phase + " writes one arch's code"
	case p.Globals.Has("-dlto") && compilesCUDA(p.Command):
		return "a compile with -dlto takes no -gencode"
	}
	return ""
}

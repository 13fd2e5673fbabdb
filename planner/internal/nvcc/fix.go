package nvcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// gencodes returns the flags that build one form of some GPUs' code, each from its own virtual arch.
func gencodes(p *planner.Plan, form options.Form, ids ...gpu.ID) string {
	return diag.Shell(cmdline.Flags(options.RequestOf(form, ids...), options.StyleOf(p.Command)).Archs...)
}

// AddArchs says how to build for more GPUs. A -gencode ends the default, so that is spelled out.
func (Compiler) AddArchs(p *planner.Plan, ids ...gpu.ID) string {
	if why := takesOneArch(p); why != "" {
		return why + "; run it again with -arch=" + ids[0].Processor.Name + " in the place of the present arch"
	}
	form := options.MachineCode
	if slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Kind == planner.LTO }) {
		form = options.LTO
	}
	flags := gencodes(p, form, ids...)
	if present := nvcc.Of(p.Command).Gencodes; len(present) > 0 && present[0].Arg == nil {
		flags = "-arch=" + p.Release.DefaultNVIDIAArch + " " + flags
	}
	return "add " + flags
}

// EmbedPTX returns the flag that embeds an arch's PTX.
func (Compiler) EmbedPTX(p *planner.Plan, id gpu.ID) string {
	if takesOneArch(p) != "" {
		return ""
	}
	return gencodes(p, options.PTX, id)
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

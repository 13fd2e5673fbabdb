package nvcc

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

// A Gencode is one piece of GPU code that nvcc is asked for, as by
// -gencode arch=compute_80,code=sm_86. Both archs go by their real names.
type Gencode struct {
	Arg  *options.Arg   // what asked for it, or nil for the release's default
	Arch options.Target // the virtual arch that the source is compiled for
	Code options.Target // the arch that the code names
	Form string         // how the code's name starts: "sm" for machine code, "compute" for PTX, or "lto"
}

// Built returns the target that the code is for. That is Code, except that
// code from a family's PTX is that family's: sm_103f from compute_100f.
func (g Gencode) Built() options.Target {
	arch, code := g.Arch.ID.Processor, g.Code.ID.Processor
	if arch != nil && code != nil && arch.Variant == gpu.FamilyVariant && code.Variant == gpu.Baseline {
		g.Code.Arch += "f"
		g.Code.ID.Processor = gpu.Lookup(g.Code.Arch)
	}
	return g.Code
}

// AsWritten returns the arch with the names that the flag gave it.
func (g Gencode) AsWritten() options.Arch {
	a := options.Arch{ID: g.Code.ID, From: g.Arch.ID.Processor}
	switch g.Form {
	case "compute":
		a.Form = options.PTX
	case "lto":
		a.Form = options.LTO
	}
	return a
}

package cc1

import (
	"github.com/offdrv/offdrv/planner/internal/fact"
	"github.com/offdrv/offdrv/planner/internal/job"
)

func (b *builder) lto() fact.LTOChoice {
	b.Rehearse(func() {
		b.Last("-flto=", "-fno-lto", "-foffload-lto=", "-fno-offload-lto", "-fopenmp-target-jit", "-fno-openmp-target-jit")
	})
	return fact.LTO(b.Session, b.Target, b.Args)
}

func linkTimeOptimization(b *builder) {
	lto := b.lto()
	if !lto.On() || b.phase < job.Compile {
		return
	}
	b.add(lto.From, "-flto="+string(lto.Mode), "-flto-unit")
	b.doubt("-ffat-lto-objects", "-funified-lto")
}

func wholeProgram(b *builder) {
	vtables := b.Switch("-fwhole-program-vtables", "-fno-whole-program-vtables", false)
	switch {
	case !vtables.On:
	case b.lto().On():
		b.add(vtables.From, "-fwhole-program-vtables")
	case !b.Args.Has("-flto=", "-foffload-lto="):
		b.RefuseWithout("-fwhole-program-vtables", "-flto")
	}
	split := b.Switch("-fsplit-lto-unit", "-fno-split-lto-unit", vtables.On)
	if split.From == nil {
		split.From = vtables.From
	}
	b.addOn(split, "-fsplit-lto-unit")
}

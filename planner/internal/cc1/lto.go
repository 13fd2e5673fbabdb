package cc1

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/fact"
	"github.com/offdrv/offdrv/planner/internal/job"
)

func (b *builder) lto() fact.LTOChoice {
	b.overlook("-flto=", "-fno-lto", "-foffload-lto=", "-fno-offload-lto", "-fopenmp-target-jit", "-fno-openmp-target-jit")
	return fact.LTO(b.Session, b.Target, b.Args)
}

func linkTimeOptimization(b *builder) {
	lto := b.lto()
	if !lto.On() {
		b.Last("-ffat-lto-objects", "-fno-fat-lto-objects")
		return
	}
	b.doubt("-funified-lto")
	if fat := b.Switch("-ffat-lto-objects", "-fno-fat-lto-objects", false); fat.On {
		if !isELF(b) {
			b.RefuseForTarget(fat.From.Name)
		}
		b.words.AddFrom(present(lto.From, fat.From), "-flto="+string(lto.Mode), "-flto-unit", "-ffat-lto-objects")
		return
	}
	if b.phase != job.Compile && b.phase != job.Backend {
		return
	}
	legacy := b.Target.Device && !b.DeviceOf(options.OpenMP) && !b.NewDriver && lto.From != nil
	switch {
	case legacy && !isAMDGPU(b) && (isNVPTX(b) || !b.Trait(release.AMDSPIRVIsAnAMDTarget)),
		b.DeviceOf(options.SYCL) && !b.Trait(release.NewDriverIsAlwaysNamed) && !b.Args.Has("--offload-new-driver"):
		b.RefuseForTarget(fact.Echo(lto.From))
	case b.DeviceOf(options.CUDA) && isNVPTX(b) && !b.Relocatable:
		b.Log.Errorf("unsupported option '%s' for language mode '-fno-gpu-rdc'", cmp.Or(fact.Echo(b.Args.Last("-foffload-lto=")), "-foffload-lto"))
	}
	b.add(lto.From, "-flto="+string(lto.Mode), "-flto-unit")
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
	b.addOn(b.Switch("-fsplit-lto-unit", "-fno-split-lto-unit", false).Else(vtables), "-fsplit-lto-unit")
}

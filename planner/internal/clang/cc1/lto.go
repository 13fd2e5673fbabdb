package cc1

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

func (b *builder) lto() fact.LTOChoice {
	b.overlook("-flto=", "-fno-lto", "-foffload-lto=", "-fno-offload-lto", "-fopenmp-target-jit", "-fno-openmp-target-jit")
	return fact.LTO(b.Session, b.Target, b.Args)
}

func linkTimeOptimization(b *builder) {
	lto := b.lto()
	var fat fact.Switch
	if b.Trait(trait.HasFatLTO) {
		fat = b.Switch("-ffat-lto-objects", "-fno-fat-lto-objects", false)
	}
	if !lto.On() {
		return
	}
	b.doubt("-funified-lto")
	if fat.On {
		if !isELF(b) {
			b.RefuseForTarget(fat.From.Name)
		}
		b.words.AddFrom(present(lto.From, fat.From), "-flto="+string(lto.Mode), "-flto-unit", "-ffat-lto-objects")
		return
	}
	if b.phase != job.Compile && b.phase != job.Backend {
		return
	}
	checkDeviceLTO(b, lto)
	b.add(lto.From, "-flto="+string(lto.Mode), "-flto-unit")
}

// checkDeviceLTO refuses device LTO where nothing would link the bitcode.
func checkDeviceLTO(b *builder, lto fact.LTOChoice) {
	if !b.Target.Device || lto.From == nil || b.DeviceOf(options.OpenMP) {
		return
	}
	option := cmp.Or(fact.Echo(b.Peek("-foffload-lto=")), "-foffload-lto")
	perTarget := b.Trait(trait.LTOPerTarget)
	switch {
	case !b.NewDriver && !isAMDGPU(b) && !(isSPIRV(b) && perTarget),
		b.DeviceOf(options.SYCL) && !perTarget && !b.Sees("--offload-new-driver"):
		b.RefuseForTarget(option)
	case b.DeviceOf(options.CUDA) && !b.Relocatable:
		b.Log.Errorf("unsupported option '%s' for language mode '-fno-gpu-rdc'", option).
			Notef("CUDA links device code only with -fgpu-rdc; add that")
	}
}

func wholeProgram(b *builder) {
	vtables := b.Switch("-fwhole-program-vtables", "-fno-whole-program-vtables", false)
	switch {
	case !vtables.On:
	case b.lto().On():
		b.add(vtables.From, "-fwhole-program-vtables")
	case !b.Sees("-flto=", "-foffload-lto="):
		b.RefuseWithout("-fwhole-program-vtables", "-flto")
	}
	b.addOn(b.Switch("-fsplit-lto-unit", "-fno-split-lto-unit", false).Else(vtables), "-fsplit-lto-unit")
}

package cc1

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// openMP turns the language on. Clang generates no code for GNU's runtime, and
// none in the device jobs of other models.
func openMP(b *builder) {
	a := b.OpenMP()
	on := a != nil && (!b.Target.Device || b.DeviceOf(options.OpenMP)) && !b.viaLLVM().On
	generates := on && b.OpenMPRuntime() != "libgomp"
	if generates {
		b.add(a, "-fopenmp")
	}
	b.only(generates, openMPRules)
	b.only(!on, openMPSIMDRules)
}

var openMPSIMDRules = rules{
	last{"-fopenmp-simd", "-fno-openmp-simd"},
	every{"-fopenmp-version="},
	changes{"-fno-openmp-extensions", "-fopenmp-extensions"},
}

var openMPRules = rules{
	changes{"-fnoopenmp-use-tls", "-fopenmp-use-tls"},
	last{"-fopenmp-simd", "-fno-openmp-simd"},
	every{"-fopenmp-enable-irbuilder"},
	every{"-fopenmp-version="},
	changes{"-fno-openmp-extensions", "-fopenmp-extensions"},
	every{"-fopenmp-cuda-number-of-sm="},
	every{"-fopenmp-cuda-blocks-per-sm="},
	step(reductionRecords),
	last{"-fopenmp-optimistic-collapse"},
	changes{"-fopenmp-cuda-mode", "-fno-openmp-cuda-mode"},
	every{"-fopenmp-target-debug="},
	changes{"-fopenmp-target-debug", "-fno-openmp-target-debug"},
	changes{"-fopenmp-assume-teams-oversubscription", "-fno-openmp-assume-teams-oversubscription"},
	changes{"-fopenmp-assume-threads-oversubscription", "-fno-openmp-assume-threads-oversubscription"},
	step(openMPAssumptions),
	lastOfEach{"-fopenmp-offload-mandatory", "-fopenmp-force-usm"},
}

func reductionRecords(b *builder) {
	for a := range b.All("-fopenmp-cuda-teams-reduction-recs-num=") {
		if b.Trait(trait.ReductionBufferIsAutomatic) {
			b.Log.Warnf("deprecated", "argument '%s' is deprecated, the value is ignored; the teams reduction buffer is sized automatically at kernel launch", a)
		} else {
			b.pass(a)
		}
	}
}

func openMPAssumptions(b *builder) {
	fast := b.Switch("-fopenmp-target-fast", "-fno-openmp-target-fast", false)
	if fast.From == nil && b.optimization.Fast() && b.Trait(trait.OfastMakesOpenMPAssumptions) {
		fast = fact.Switch{On: true, From: b.optimization.From}
	}
	for _, pair := range [...]changes{
		{"-fopenmp-assume-no-thread-state", "-fno-openmp-assume-no-thread-state"},
		{"-fopenmp-assume-no-nested-parallelism", "-fno-openmp-assume-no-nested-parallelism"},
	} {
		b.addOn(b.Switch(pair[0], pair[1], false).Else(fast), pair[0])
	}
}

func openMPHostTriple(b *builder) {
	if b.DeviceOf(options.OpenMP) {
		b.add(nil, "-aux-triple", string(b.Host.Triple))
	}
}

// openMPSides ties the jobs together: a device job reads the host's bitcode, and
// the host is told the devices' triples.
func openMPSides(b *builder) {
	switch {
	case b.DeviceOf(options.OpenMP):
		b.add(nil, "-fopenmp-is-target-device")
		b.addOn(b.viaLLVM(), "-fcuda-is-device")
		b.perFile(func(r *job.Request, w *planner.Words) {
			if len(r.Inputs) > 1 {
				w.Add(nil, "-fopenmp-host-ir-file-path", r.Inputs[1].Name)
			}
		})
	case b.hostOf(options.OpenMP):
		b.add(b.OpenMPTargets())
	}
}

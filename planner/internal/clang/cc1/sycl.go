package cc1

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// hostOnlyOptions need a runtime that no SYCL device has.
var hostOnlyOptions = []string{
	"-fcf-protection=", "-coverage", "-ftest-coverage", "-fno-test-coverage", "-fprofile-arcs", "-fno-profile-arcs",
	"-fprofile-generate", "-fprofile-generate=", "-fno-profile-generate", "-fcs-profile-generate", "-fcs-profile-generate=",
	"-fprofile-instr-generate", "-fprofile-instr-generate=", "-fno-profile-instr-generate", "-fprofile-instr-use=",
	"-fcoverage-mapping", "-fcreate-profile",
}

func dropHostInstrumentation(b *builder) {
	if !b.DeviceOf(options.SYCL) || !isSPIRV(b) {
		return
	}
	for a := range b.All(hostOnlyOptions...) {
		if a == b.Global(a.Name) {
			b.IgnoreForTarget(a)
		}
	}
	b.Query = fact.For(b.Session, b.Target, b.Untaken())
}

func syclSide(b *builder) {
	// Where SYCL has no host side, its one job acts as the device.
	alone := !b.Trait(trait.SYCLHasHostSide)
	asked := b.Switch("-fsycl", "-fno-sycl", false)
	if !b.serves(options.SYCL) && !(asked.On && alone) {
		b.overlook("-sycl-std=")
		return
	}
	if b.Target.Device || alone {
		b.add(asked.From, "-fsycl-is-device")
	} else {
		b.add(asked.From, "-fsycl-is-host")
	}
	if b.Target.Device && b.optimization.From == nil {
		b.add(nil, "-O2")
	}
	checkSYCLStandard(b)
	standard := b.Last("-sycl-std=")
	b.add(standard, "-sycl-std="+cmp.Or(standard.Value(), "2020"))
}

func needsCXX17(b *builder) bool {
	return b.serves(options.SYCL) && b.Trait(trait.SYCLDefaultsToCXX17)
}

func checkSYCLStandard(b *builder) {
	a := b.Peek("-std=")
	switch _, year, cxx := strings.Cut(a.Value(), "++"); {
	case a == nil || !needsCXX17(b):
	case !cxx:
		b.RefuseTogether(fact.Echo(a), "-fsycl")
	case slices.Contains([]string{"98", "03", "0x", "11", "1y", "14"}, year):
		b.Log.Errorf("SYCL requires C++17 or later; '%s' is not supported", fact.Echo(a))
	}
}

package fc1

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

func openMP(b *builder) {
	a := b.OpenMP()
	switch {
	case a == nil:
	case b.OpenMPRuntime() == "libgomp":
		b.Log.Warnf(fact.IgnoredGroup, "the library '-fopenmp==%s' is not supported, OpenMP will not be enabled", a.Value())
	default:
		b.words.Add(a, "-fopenmp")
		b.passAll("-fopenmp-version=")
		b.pass(b.Last("-fopenmp-force-usm"))
		if b.Trait(trait.FlangOpenMPIsExperimental) {
			b.Log.Warnf("experimental-option", "OpenMP support in flang is still experimental")
		}
	}
	if b.Trait(trait.FlangHostAssumesOversubscription) {
		oversubscription(b)
	}
	b.pass(b.Last("-fopenmp-simd", "-fno-openmp-simd"))
}

func oversubscription(b *builder) {
	b.passIfOn("openmp-assume-teams-oversubscription", "openmp-assume-threads-oversubscription")
}

// offloadFiles ties the jobs together: a device's job reads the host's bitcode, and the host's embeds the package.
func offloadFiles(b *builder) {
	if b.Target.Device && b.Trait(trait.FlangMarksDeviceJobs) {
		b.words.Add(nil, "-foffload-device")
	}
	for _, in := range b.job.Inputs[1:] {
		switch {
		case in.Name == "":
		case b.Target.Device:
			b.words.Add(nil, "-fopenmp-host-ir-file-path", in.Name)
		default:
			b.words.Add(nil, "-fembed-offload-object="+in.Name)
		}
	}
}

func offloadOptions(b *builder) {
	if !b.Target.Device {
		listTriples(b)
		return
	}
	b.words.Add(nil, "-fopenmp-is-target-device")
	b.passAll("-fopenmp-target-debug=")
	b.passIfOn("openmp-target-debug")
	if !b.Trait(trait.FlangHostAssumesOversubscription) {
		oversubscription(b)
	}
	b.passIfOn("openmp-assume-no-thread-state", "openmp-assume-no-nested-parallelism")
	if libraries := b.DeviceLibraries(); !libraries.On {
		b.words.Add(libraries.From, "-nogpulib")
	}
}

func listTriples(b *builder) {
	if b.Target.Model&options.OpenMP == 0 || !b.Trait(trait.FlangHostKnowsTriples) {
		return
	}
	b.words.Add(b.OpenMPTargets())
}

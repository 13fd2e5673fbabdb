package fact

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// confineSanitizers cuts the sanitizers down to those that the target has, and
// says what Clang says about the others.
func (q *Query) confineSanitizers(s *Sanitizers) {
	t := q.Target.Triple
	wanted := q.gpuSanitizes()
	switch {
	case !t.IsGPU(), t.IsSPIRV() && !t.IsAMDSPIRV() && q.DeviceOf(options.HIP):
	case !q.Target.Device:
		if q.refuseSanitizers(s); t.IsNVPTX() || t.IsAMDGPU() && !wanted {
			s.On = 0
		}
	case q.DeviceOf(options.SYCL):
		q.ignoreSanitizers(s)
	case IsAMD(t):
		q.confineToAMD(s, wanted)
	case t.IsNVPTX(), q.DeviceOf(options.CUDA):
		s.On = 0
	case q.Trait(trait.AMDGPUHasUndefinedChecks):
		q.sift(s, UndefinedChecks&^Vptr, false)
	default:
		q.refuseSanitizers(s)
	}
}

// refuseSanitizers serves a GPU for which Clang sifts no options.
func (q *Query) refuseSanitizers(s *Sanitizers) {
	supported := UndefinedChecks &^ Vptr
	switch {
	case q.Target.Triple.IsAMDGPU() && q.Trait(trait.AMDGPUHasUndefinedChecks):
		supported |= Address
		if a := s.From.Last("-fsanitize="); s.On.Has(Address) && q.DirectROCm() && q.DeviceLibraries().On && !q.HasXNACK() && q.gpuSanitizes() {
			q.ignoreWithoutXNACK(a)
		}
	case q.DirectROCm():
		supported = Address
	}
	if missing := s.On &^ supported &^ Vptr; missing != 0 {
		q.RefuseForTarget(q.describe(*s, missing))
	}
	s.On &= supported
}

func (q *Query) gpuSanitizes() bool { return q.Enabled("-fgpu-sanitize", "-fno-gpu-sanitize", true) }

func (q *Query) ignoreSanitizers(s *Sanitizers) {
	for a := range s.From.All("-fsanitize=") {
		if a == q.Globals.Last(a.Name) {
			q.IgnoreForTarget(a)
		}
		// The address sanitizer by itself gets past that warning, and fails the next check.
		switch {
		case !slices.Equal(a.Values, []string{"address"}) || !s.On.Has(Address):
		case q.Trait(trait.AMDGPUHasUndefinedChecks):
			q.ignoreSanitizer(a, "address")
		default:
			q.RefuseForTarget(a.String())
		}
	}
	s.On, s.WalksStack = 0, false
}

// sift keeps the supported sanitizers, and reports each of the others under the
// last option that asked for it.
func (q *Query) sift(s *Sanitizers, supported SanitizerSet, needsXNACK bool) {
	unreported := s.On
	for _, a := range slices.Backward(s.From) {
		asked, _ := q.sanitizersOf(a)
		if asked &= unreported; a.Name != "-fsanitize=" {
			continue
		}
		if asked.Has(Address) && needsXNACK {
			q.ignoreWithoutXNACK(a)
			s.On &^= Address
		}
		if others := asked &^ supported; others != 0 {
			q.ignoreSanitizer(a, others.String())
		}
		unreported &^= asked
	}
	s.On &= supported
	s.WalksStack = s.On.Has(needUnwindTables)
}

func (q *Query) confineToAMD(s *Sanitizers, wanted bool) {
	var kept SanitizerSet
	switch {
	case q.Trait(trait.AMDGPUHasUndefinedChecks):
		q.sift(s, Address|UndefinedChecks&^Vptr, wanted && !q.HasXNACK())
		kept = s.On
	case !wanted && q.DeviceOf(options.HIP) && q.Trait(release.NoGPUSanitizeDropsOptions):
		q.Log.Advisef(diag.ClangBug, "with -fno-gpu-sanitize, Clang %d keeps every other option from HIP's device jobs", q.Release.Number).
			Notef("to sanitize the host alone, write -Xarch_host -fsanitize=... instead")
	case wanted && (!q.DeviceOf(options.OpenMP) || q.Trait(trait.OpenMPChecksSanitizers)):
		for a := range s.From.All("-fsanitize=") {
			kept |= q.keptOnAMD(a)
		}
	}
	// Where OpenMP does not act as HIP does, it at most warns, and goes ahead.
	if !q.DeviceOf(options.OpenMP) || q.Trait(trait.OpenMPActsAsHIPOnAMD) {
		s.On &= kept
		s.WalksStack = s.On.Has(needUnwindTables) && wanted
	}
	if !wanted {
		s.On = 0
	}
}

// keptOnAMD returns the sanitizers of one option that an AMD GPU takes, in the
// releases where it has only the address sanitizer. Those that do not sift a
// list go by its first value.
func (q *Query) keptOnAMD(a *options.Arg) SanitizerSet {
	kept, _ := q.sanitizersOf(a)
	if !kept.Has(Address) || a.Value() != "address" && !q.Trait(trait.AMDGPUSiftsSanitizers) {
		q.ignoreWholeOption(a)
		return 0
	}
	if kept.Has(Fuzzer) {
		kept |= FuzzerNoLink
	}
	if q.Trait(trait.AMDGPUSiftsSanitizers) {
		for _, name := range a.Values {
			if name != "address" {
				q.ignoreSanitizer(a, name)
			}
		}
		kept = Address
	}
	if !q.HasXNACK() {
		q.ignoreWithoutXNACK(a)
		return 0
	}
	return kept
}

// HasXNACK reports whether the target replays faulting accesses, which the address sanitizer needs.
func (q *Query) HasXNACK() bool {
	id := q.Target.ID
	return id.Settings[gpu.XNACK] == gpu.On || id.Processor != nil && id.Processor.AlwaysXNACK && q.Trait(trait.AMDGPUSiftsSanitizers)
}

// insisted reports whether an option was aimed at the devices, so that ignoring it is an error.
func (q *Query) insisted(a *options.Arg) bool {
	return a.Scope != nil && slices.Contains(a.Scope.Triples, q.Target.Triple) && q.Trait(trait.AMDGPUSiftsSanitizers)
}

func (q *Query) ignoreWholeOption(a *options.Arg) {
	switch {
	case q.insisted(a):
		q.Log.Errorf("'%s' option is not currently supported for target '%s'", a, q.Target.Triple)
	case a.Scope == nil || q.Trait(trait.AMDGPUSiftsSanitizers):
		q.IgnoreForTarget(a)
	}
}

func (q *Query) ignoreSanitizer(a *options.Arg, name string) {
	if q.insisted(a) {
		q.Log.Errorf("'%s' in '%s' option is not currently supported for target '%s'", name, a, q.Target.Triple)
		return
	}
	q.Ignore(a, "ignoring '%s' in '%s' option as it is not currently supported for target '%s'", name, a, q.Target.Triple)
}

func (q *Query) ignoreWithoutXNACK(a *options.Arg) {
	const advice = "Use it with an offload arch containing 'xnack+' instead"
	if q.insisted(a) {
		q.Log.Errorf("'%s' option for offload arch '%s' is not currently supported there. %s", a, q.Target.Name(), advice)
		return
	}
	q.Ignore(a, "ignoring '%s' option for offload arch '%s' as it is not currently supported there. %s", a, q.Target.Name(), advice)
}

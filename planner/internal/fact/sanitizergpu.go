package fact

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// confineSanitizers cuts the sanitizers down to those that the target has, and
// says what Clang says about the others.
func (q *Query) confineSanitizers(s *Sanitizers) {
	t := q.Target.Triple
	wanted := q.Enabled("-fgpu-sanitize", "-fno-gpu-sanitize", true)
	switch {
	case !t.IsGPU(), t.IsSPIRV() && !t.IsAMDSPIRV() && q.DeviceOf(options.HIP):
	case !q.Target.Device:
		if q.refuseSanitizers(s); t.IsNVPTX() || t.IsAMDGPU() && !wanted {
			s.On = 0
		}
	case q.DeviceOf(options.SYCL):
		q.ignoreSanitizers(s)
	case t.IsAMDGPU(), t.IsAMDSPIRV():
		q.confineToAMD(s, wanted)
	case t.IsNVPTX(), q.DeviceOf(options.CUDA):
		s.On = 0
	case q.Trait(release.AMDGPUHasUndefinedChecks):
		for a := range s.From.All("-fsanitize=") {
			if names := q.valuesFor(a, s.On&^(UndefinedChecks&^Vptr)); names != "" {
				q.ignoreSanitizer(a, names)
			}
		}
		s.On, s.WalksStack = s.On&UndefinedChecks&^Vptr, false
	default:
		q.refuseSanitizers(s)
	}
}

// refuseSanitizers serves a GPU for which Clang sifts no options.
func (q *Query) refuseSanitizers(s *Sanitizers) {
	var supported SanitizerSet
	amd := q.Target.Triple.IsAMDGPU() && !q.Generic()
	if !amd || q.Trait(release.DirectAMDGPUHasUndefinedChecks) {
		supported = UndefinedChecks &^ Vptr
	}
	if amd && (q.Trait(release.DirectAMDGPUHasAddressSanitizer) || q.alwaysXNACK()) {
		supported |= Address
	}
	if missing := s.On &^ supported &^ Vptr; missing != 0 {
		q.RefuseForTarget(q.describe(*s, missing))
	}
	s.On &= supported
}

func (q *Query) ignoreSanitizers(s *Sanitizers) {
	for a := range s.From.All("-fsanitize=") {
		if a.Scope != nil {
			continue
		}
		q.IgnoreForTarget(a)
		switch {
		case !slices.Equal(a.Values, []string{"address"}) || !s.On.Has(Address):
		case q.Trait(release.AMDGPUHasUndefinedChecks):
			q.ignoreSanitizer(a, "address")
		default:
			q.RefuseForTarget(a.String())
		}
	}
	s.On, s.WalksStack = 0, false
}

func (q *Query) confineToAMD(s *Sanitizers, wanted bool) {
	// Before it was made to act as HIP does, OpenMP at most warned, and went ahead.
	lenient := q.DeviceOf(options.OpenMP) && !q.Trait(release.OpenMPActsAsHIPOnAMD)
	if !wanted && q.DeviceOf(options.HIP) && q.Trait(release.NoGPUSanitizeDropsOptions) {
		q.Log.Advisef(diag.ClangBug, "with -fno-gpu-sanitize, Clang %d keeps every other option from HIP's device jobs", q.Release.Number).
			Notef("to sanitize the host alone, write -Xarch_host -fsanitize=... instead")
	}
	var kept SanitizerSet
	if !wanted && q.Trait(release.AMDGPUHasUndefinedChecks) {
		for a := range s.From.All("-fsanitize=") {
			q.ignoreOthers(a, s.On, Address|UndefinedChecks&^Vptr)
		}
	}
	if wanted && (!lenient || q.Trait(release.OpenMPChecksSanitizers)) {
		for a := range s.From.All("-fsanitize=") {
			kept |= q.keptOnAMD(a, s.On)
		}
	}
	if !lenient {
		s.On &= kept
		s.WalksStack = s.On.Has(NeedUnwindTables)
	} else if !wanted {
		s.On = 0
	}
}

// keptOnAMD returns the sanitizers of one option that an AMD GPU takes.
func (q *Query) keptOnAMD(a *options.Arg, inForce SanitizerSet) (kept SanitizerSet) {
	all, _ := q.sanitizersOf(a)
	supported, byName := Address, q.Trait(release.AMDGPUHasUndefinedChecks)
	if byName {
		supported |= UndefinedChecks &^ Vptr
		all &= inForce
	}
	switch {
	case all == 0:
		return 0
	case !q.Trait(release.AMDGPUSiftsSanitizers) && all.Has(Address):
		supported = all
	case !all.Has(supported) && !byName:
		q.ignoreWholeOption(a)
		return 0
	}
	q.ignoreOthers(a, all, supported)
	if kept = all & supported; kept.Has(Address) && q.Target.ID.Settings[gpu.XNACK] != gpu.On && !q.alwaysXNACK() {
		q.ignoreWithoutXNACK(a)
		if kept &^= Address; !byName {
			return 0
		}
	}
	return kept
}

// ignoreOthers reports each value of an option that is in force and not supported.
func (q *Query) ignoreOthers(a *options.Arg, inForce, supported SanitizerSet) {
	for _, name := range a.Values {
		if set, _ := sanitizersNamed(name, q.Release); set.Has(inForce) && !set.Has(supported) {
			q.ignoreSanitizer(a, name)
		}
	}
}

func (q *Query) alwaysXNACK() bool {
	p := q.Target.ID.Processor
	return p != nil && p.AlwaysXNACK && q.Trait(release.AMDGPUSiftsSanitizers)
}

// insisted reports whether an option was aimed at the devices, so that ignoring it is an error.
func (q *Query) insisted(a *options.Arg) bool {
	return a.Scope != nil && slices.Contains(a.Scope.Triples, q.Target.Triple) && q.Trait(release.AMDGPUSiftsSanitizers) && !q.DeviceOf(options.SYCL)
}

func (q *Query) ignoreWholeOption(a *options.Arg) {
	switch {
	case q.insisted(a):
		q.Log.Errorf("'%s' option is not currently supported for target '%s'", a, q.Target.Triple)
	case a.Scope == nil || q.Trait(release.AMDGPUSiftsSanitizers):
		q.IgnoreForTarget(a)
	}
}

func (q *Query) ignoreSanitizer(a *options.Arg, name string) {
	if q.insisted(a) {
		q.Log.Errorf("'%s' in '%s' option is not currently supported for target '%s'", name, a, q.Target.Triple)
		return
	}
	q.Log.Warnf("option-ignored", "ignoring '%s' in '%s' option as it is not currently supported for target '%s'", name, a, q.Target.Triple)
}

func (q *Query) ignoreWithoutXNACK(a *options.Arg) {
	const advice = "Use it with an offload arch containing 'xnack+' instead"
	if q.insisted(a) {
		q.Log.Errorf("'%s' option for offload arch '%s' is not currently supported there. %s", a, q.Target.Name(), advice)
		return
	}
	q.Log.Warnf("option-ignored", "ignoring '%s' option for offload arch '%s' as it is not currently supported there. %s", a, q.Target.Name(), advice)
}

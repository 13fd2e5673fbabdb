package fact

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A floatFold reads the floating-point options from left to right.
type floatFold struct {
	*Query
	FloatingPoint
	ownContraction   Setting      // the last that was asked for by name
	fusedBy          *options.Arg // the umbrella option that has set contraction since
	defaultDenormals Setting
	umbrella         *options.Arg // the last option that stands for many others
}

// FloatingPoint returns how floating-point arithmetic is compiled.
func (q *Query) FloatingPoint() FloatingPoint {
	f := floatFold{Query: q}
	f.liberties = NoTraps | DefaultRounding | f.defaultErrno()
	f.SingleDenormals = q.flushing()
	if a := q.flushesAtStartUp(); a != nil {
		f.Denormals, f.SingleDenormals = Setting{flushed, a}, Setting{flushed, a}
	}
	f.defaultDenormals = f.Denormals
	if f.contractsByDefault() {
		f.Contraction.Value = "on"
	}
	f.readAll()
	if q.DeviceOf(options.OpenMP) && q.Target.Triple.IsAMDGPU() && q.Trait(trait.OpenMPOnAMDReadsTwice) {
		f.readAll()
	}
	if f.SingleDenormals.Value == f.Denormals.Value {
		f.SingleDenormals.Value = ""
	}
	return f.FloatingPoint
}

func (f *floatFold) readAll() {
	fast := f.Optimization().Fast()
	for _, a := range f.Args {
		if a.Name == "-Ofast" && fast || strings.HasPrefix(a.Name, "-f") {
			before := f.FloatingPoint
			if f.read(a) {
				f.checkAgainstModel(f.take(a))
				f.noteLosers(a, &before)
			}
		}
	}
}

// noteLosers records the options whose settings or liberties a has just taken over.
func (f *floatFold) noteLosers(a *options.Arg, old *FloatingPoint) {
	note := func(loser *options.Arg, differs bool) {
		if differs {
			f.Override(loser, a)
		} else if loser != a {
			f.Note(loser, planner.Effect{Outcome: planner.NoEffect, By: a})
		}
	}
	for _, s := range [...][2]Setting{{old.Contraction, f.Contraction}, {old.Exceptions, f.Exceptions}, {old.Denormals, f.Denormals}} {
		if s[0].From != s[1].From {
			note(s[0].From, s[0].Value != s[1].Value)
		}
	}
	for i, loser := range old.deciders {
		if loser != f.deciders[i] {
			note(loser, (old.liberties^f.liberties)&(1<<i) != 0)
		}
	}
}

// checkAgainstModel admits that Clang's warnings about overriding -ffp-model=,
// or about a model that overrides, are not modelled.
func (f *floatFold) checkAgainstModel(a *options.Arg) {
	umbrella := a.Is("-ffp-model=", "-ffast-math", "-fno-fast-math", "-Ofast")
	if old := f.umbrella; old != nil && old.String() != a.String() {
		overridesContraction := a.Is("-ffp-contract=") && !f.Trait(trait.ContractionOverrideWarns)
		if a.Is("-ffp-model=") {
			f.Unmodelled(a)
		} else if old.Is("-ffp-model=") && (umbrella || old.Value() == "strict" || overridesContraction) {
			f.Unmodelled(old)
		}
	}
	if umbrella {
		f.umbrella = a
	}
}

// contractsByDefault is false where the language has a default of its own.
func (f *floatFold) contractsByDefault() bool {
	return f.Target.Model&options.HIP == 0 && !f.DeviceOf(options.CUDA)
}

func (f *floatFold) defaultErrno() Liberty {
	if strings.HasSuffix(string(f.Target.Triple), "-musl") || f.Target.Triple.IsGPU() && !f.Generic() && !(f.DeviceOf(options.SYCL) && f.Target.Triple.IsSPIRV()) {
		return NoErrno
	}
	return 0
}

const flushed = "preserve-sign,preserve-sign"

// flushesAtStartUp returns the option for which a link would add the C runtime's
// object that flushes denormals, in the releases whose compiler counts on that.
func (q *Query) flushesAtStartUp() *options.Arg {
	if t := q.Target.Triple; !t.IsX86() || !t.IsLinux() || q.Sees("-nostdlib", "-nostartfiles") || !q.Trait(trait.FastMathFlushesOnX86) {
		return nil
	}
	if o := q.Optimization(); o.Fast() {
		return o.From
	}
	if a := q.Peek("-ffast-math", "-fno-fast-math", "-funsafe-math-optimizations", "-fno-unsafe-math-optimizations"); a.Is("-ffast-math", "-funsafe-math-optimizations") {
		return a
	}
	return nil
}

func (f *floatFold) resetDenormals(a *options.Arg, to Setting) {
	if !f.Trait(trait.StrictMathResetsDenormals) {
		return
	}
	if f.Denormals, f.SingleDenormals = to, (Setting{}); to.Value != "" {
		f.SingleDenormals = Setting{"ieee,ieee", a}
	}
}

func (f *floatFold) limitComplexRange(a *options.Arg) {
	switch {
	case !f.Trait(trait.FastMathSetsComplexRange):
	case f.Trait(trait.LimitedComplexRangeIsBasic):
		f.ComplexRange = Setting{"basic", a}
	default:
		f.ComplexRange = Setting{"limited", a}
	}
}

// flushing returns the target's own treatment of single-precision denormals.
// The spellings of CUDA, HIP and OpenCL all ask for the same thing.
func (q *Query) flushing() Setting {
	p := q.Target.ID.Processor
	slow := q.Target.Triple.IsAMDGPU() && p != nil && !p.SPIRV && !p.FastDenormals
	if q.Target.Arch == "generic" && q.Target.Triple.IsAMDSPIRV() {
		slow = q.Trait(trait.AMDSPIRVIsAnAMDTarget) // the name stands for the oldest processor
	}
	var s Switch
	switch {
	case q.DeviceOf(options.CUDA), q.DeviceOf(options.HIP) && IsAMD(q.Target.Triple):
		s = q.Switch("-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero", slow)
	case q.Target.Triple.IsAMDGPU() && !q.Generic():
		if q.DeviceOf(options.OpenMP) && !q.Trait(trait.OpenMPActsAsHIPOnAMD) {
			slow = slow && !q.Host.Triple.IsX86() && q.Trait(trait.OpenMPFlushesOnOtherHosts)
		}
		s = q.Switch("-cl-denorms-are-zero", "", slow)
	}
	if q.Target.Device && q.Target.Triple.IsAMDGPU() {
		q.Has("-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero")
	}
	q.Rehearse(func() {
		q.Has("-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero", "-cl-denorms-are-zero")
	})
	if s.On {
		return Setting{flushed, s.From}
	}
	return Setting{}
}

// read applies an option, and reports whether it is about floating point.
func (f *floatFold) read(a *options.Arg) bool {
	switch a.Name {
	case "-ffast-math", "-Ofast":
		f.relax(a, FastMath)
		f.limitComplexRange(a)
	case "-fno-fast-math":
		f.tighten(a)
	case "-funsafe-math-optimizations":
		f.relax(a, UnsafeMath)
	case "-fno-unsafe-math-optimizations":
		f.decide(a, 0, UnsafeMath&^NoTraps)
		f.resetDenormals(a, f.defaultDenormals)
		if f.Trait(trait.SafeMathTraps) {
			f.trap(a, "strict")
		}
		f.restoreContraction(a)
	case "-ftrapping-math":
		f.trap(a, "strict")
	case "-fno-trapping-math":
		f.trap(a, "ignore")
	case "-ffp-exception-behavior=":
		f.trap(a, f.oneOf(a, "ignore", "maytrap", "strict"))
	case "-ffp-contract=":
		f.contract(a)
	case "-ffp-model=":
		f.model(a)
	case "-fdenormal-fp-math=":
		f.denormals(a)
	default:
		return f.readLiberty(a)
	}
	return true
}

func (f *floatFold) readLiberty(a *options.Arg) bool {
	for _, row := range libertyOptions {
		switch a.Name {
		case row.grant:
			f.decide(a, row.about, 0)
			return true
		case row.deny:
			f.decide(a, 0, row.about)
			return true
		}
	}
	return false
}

func (f *floatFold) oneOf(a *options.Arg, values ...string) string {
	if !slices.Contains(values, a.Value()) {
		f.RefuseValue(a, a.Value())
	}
	return a.Value()
}

func (f *floatFold) relax(a *options.Arg, grant Liberty) {
	f.decide(a, grant, 0)
	f.Contraction, f.fusedBy, f.Exceptions = Setting{"fast", a}, a, Setting{}
}

func (f *floatFold) tighten(a *options.Arg) {
	f.decide(a, f.defaultErrno(), FastMath&^(NoTraps|DefaultRounding))
	f.restoreContraction(a)
	f.resetDenormals(a, f.defaultDenormals)
	if !f.Trait(trait.NoFastMathResetsComplexRange) {
		return
	}
	switch old := f.ComplexRange; {
	case old.From == nil, old.From.Is("-ffast-math"):
	case f.Trait(trait.ComplexRangeHasOwnWarning):
		f.Log.Warnf("overriding-complex-range", `'%s' sets complex range to "none" overriding the setting of "%s" that was implied by '%s'`, a, old.Value, old.From)
	default:
		f.overriding(old.From, a)
	}
	f.ComplexRange = Setting{}
}

func (f *floatFold) restoreContraction(a *options.Arg) {
	switch f.fusedBy = nil; {
	case !f.contractsByDefault():
	case f.ownContraction.From != nil:
		f.Contraction = f.ownContraction
	default:
		f.Contraction = Setting{"on", a}
	}
}

func (f *floatFold) overriding(old, a *options.Arg) {
	f.Log.Warnf("overriding-option", "overriding '%s' option with '%s'", old, a)
}

func (f *floatFold) contract(a *options.Arg) {
	value := f.oneOf(a, "fast", "on", "off", "fast-honor-pragmas")
	if f.fusedBy != nil && value != f.Contraction.Value && f.Trait(trait.ContractionOverrideWarns) {
		f.overriding(f.fusedBy, a)
	}
	f.Contraction, f.ownContraction, f.fusedBy = Setting{value, a}, Setting{value, a}, nil
}

func (f *floatFold) trap(a *options.Arg, behaviour string) {
	if old := f.Exceptions; old.From != nil && old.From.Name != a.Name && old.Value != behaviour {
		f.Unmodelled(a) // Clang warns about some of these pairs.
	}
	switch f.Exceptions = (Setting{behaviour, a}); behaviour {
	case "strict":
		f.decide(a, 0, NoTraps)
	case "ignore":
		f.decide(a, NoTraps, 0)
	}
}

// model applies -ffp-model=, which starts again from the target's defaults.
func (f *floatFold) model(a *options.Arg) {
	graded := f.Trait(trait.FastModelKeepsInfinities)
	complexRange := "full"
	f.resetDenormals(a, Setting{})
	f.decide(a, f.defaultErrno(), FastMath&^(NoTraps|DefaultRounding))
	switch value := a.Value(); {
	case value == "aggressive" && graded, value == "fast" && !graded:
		f.relax(a, FastMath)
		f.limitComplexRange(a)
	case value == "fast":
		f.relax(a, UnsafeMath|NoErrno)
		complexRange = "promoted"
	case value == "precise":
		f.Contraction = Setting{"on", a}
	case value == "strict":
		f.decide(a, 0, NoTraps|DefaultRounding)
		f.Contraction, f.Exceptions = Setting{"off", a}, Setting{"strict", a}
	default:
		f.RefuseValue(a, value)
	}
	f.ownContraction, f.fusedBy = f.Contraction, a
	if graded && f.ComplexRange.From != a {
		f.ComplexRange = Setting{complexRange, a}
	}
}

func (f *floatFold) denormals(a *options.Arg) {
	results, operands, both := strings.Cut(a.Value(), ",")
	if !both {
		operands = results
	}
	for _, mode := range []string{results, operands} {
		if !slices.Contains([]string{"ieee", "preserve-sign", "positive-zero", "dynamic"}, mode) {
			f.RefuseInvalid(a)
		}
	}
	f.Denormals, f.SingleDenormals = Setting{results + "," + operands, a}, Setting{}
	if f.Denormals.Value == "ieee,ieee" {
		f.Denormals.Value = ""
	}
}

package fc1

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// The freedoms that together are fast maths, in the order of their words.
const (
	noInfinities = iota
	noNaNs
	approximate
	noSignedZeros
	reassociate
	reciprocal
)

var freedoms = [...]struct{ on, off, word string }{
	noInfinities:  {"-fno-honor-infinities", "-fhonor-infinities", "-menable-no-infs"},
	noNaNs:        {"-fno-honor-nans", "-fhonor-nans", "-menable-no-nans"},
	approximate:   {"-fapprox-func", "-fno-approx-func", "-fapprox-func"},
	noSignedZeros: {"-fno-signed-zeros", "-fsigned-zeros", "-fno-signed-zeros"},
	reassociate:   {"-fassociative-math", "-fno-associative-math", "-mreassociate"},
	reciprocal:    {"-freciprocal-math", "-fno-reciprocal-math", "-freciprocal-math"},
}

// A setting is a value, and the argument that gave it.
type setting struct {
	value string
	from  *options.Arg
}

// maths is the outcome of the options about floating point so far.
type maths struct {
	freedoms               [len(freedoms)]fact.Switch
	contract, complexRange setting
}

func floatingPoint(b *builder) {
	reciprocalEstimates(b)
	var m maths
	if a := b.Last("-ffp-contract="); a != nil { // it is read first, wherever it stands
		m.setContraction(b, a)
	}
	m.applyAll(b)
	if b.DeviceOf(options.OpenMP) && b.Target.Triple.IsAMDGPU() && b.Trait(trait.OpenMPOnAMDReadsTwice) {
		m.applyAll(b)
	}
	if r := m.complexRange; r.value != "" {
		b.words.Add(r.from, "-complex-range="+r.value, "-fcomplex-arithmetic="+r.value)
	}
	b.pass(b.Last("-ffast-real-mod", "-fno-fast-real-mod"))
	isOff := func(s fact.Switch) bool { return !s.On }
	if !slices.ContainsFunc(m.freedoms[:], isOff) && m.contract.value != "off" {
		var from options.Args
		for _, s := range m.freedoms {
			from = append(from, s.From)
		}
		b.words.AddFrom(slices.Compact(from), "-ffast-math")
		return
	}
	if c := m.contract; c.value != "" {
		b.words.Add(c.from, "-ffp-contract="+c.value)
	}
	m.freedoms[reassociate].On = m.freedoms[reassociate].On && m.freedoms[noSignedZeros].On
	for i, s := range m.freedoms {
		b.addOn(s, freedoms[i].word)
	}
}

func (m *maths) applyAll(b *builder) {
	for _, a := range b.Args {
		if m.apply(b, a) {
			b.Take(a)
		}
	}
}

// apply acts on an argument, and reports whether it is about floating point.
func (m *maths) apply(b *builder, a *options.Arg) bool {
	switch a.Name {
	case "-ffast-math", "-Ofast":
		m.setAll(a, true)
		m.contract = setting{"fast", a}
		m.implyRange(b, setting{"basic", a})
	case "-fno-fast-math":
		if m.setAll(a, false); m.contract.value == "fast" {
			m.contract = setting{}
		}
		m.implyRange(b, setting{"", a})
	case "-fcomplex-arithmetic=":
		if !slices.Contains([]string{"full", "improved", "basic"}, a.Value()) {
			b.RefuseValue(a, a.Value())
		}
		m.setRange(b, setting{a.Value(), a})
	default:
		for i, f := range &freedoms {
			if a.Is(f.on, f.off) {
				m.freedoms[i] = fact.Switch{On: a.Is(f.on), From: a}
				return true
			}
		}
		return false
	}
	return true
}

func (m *maths) setAll(a *options.Arg, on bool) {
	for i := range m.freedoms {
		m.freedoms[i] = fact.Switch{On: on, From: a}
	}
}

func (m *maths) setContraction(b *builder, a *options.Arg) {
	switch m.contract = (setting{a.Value(), a}); a.Value() {
	case "fast", "off":
	case "on":
		m.contract.value = "off"
		b.Log.Warnf(fact.IgnoredGroup, "the argument 'on' is not supported for option 'ffp-contract='. Mapping to 'ffp-contract=off'")
	default:
		b.RefuseValue(a, a.Value())
	}
}

func (m *maths) implyRange(b *builder, s setting) {
	if b.Trait(trait.FlangFastMathSetsComplexRange) {
		m.setRange(b, s)
	}
}

// setRange warns if one option changes what another has set, unless they are a pair.
func (m *maths) setRange(b *builder, s setting) {
	old := m.complexRange
	m.complexRange = s
	isSwitch := func(a *options.Arg) bool { return a.Is("-ffast-math", "-fno-fast-math") }
	if old.value == "" || old.value == s.value || old.from.Name == s.from.Name || isSwitch(old.from) && isSwitch(s.from) ||
		!b.Trait(trait.FlangFastMathSetsComplexRange) {
		return
	}
	if s.value == "" {
		s.value = "none"
	}
	b.Log.Warnf("overriding-complex-range", `'%s' sets complex range to "%s" overriding the setting of "%s" that was implied by '%s'`,
		s.from, s.value, old.value, old.from)
}

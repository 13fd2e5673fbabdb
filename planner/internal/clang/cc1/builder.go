package cc1

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

// A builder is a template under construction.
type builder struct {
	*fact.Query
	kind

	words planner.Words // the line so far, with a mark in the place of each gap
	gaps  []fileRule    // what fills them, in order

	// Facts that several rules need, set by the first rule.
	optimization fact.Optimization
	sanitizers   fact.Sanitizers
}

// add appends words that an argument asked for, or with nil, a default.
//
// Inlined into hundreds of rules, it would double the code that a run pages in.
//
//go:noinline
func (b *builder) add(from *options.Arg, texts ...string) { b.words.AddFrom(b.Alone(from), texts...) }

// addIf appends words if there is an argument to ask for them.
func (b *builder) addIf(from *options.Arg, texts ...string) {
	if from != nil {
		b.add(from, texts...)
	}
}

// addOn appends words if a switch is on.
func (b *builder) addOn(s fact.Switch, texts ...string) {
	if s.On {
		b.add(s.From, texts...)
	}
}

// addOff appends words if a switch is off.
func (b *builder) addOff(s fact.Switch, texts ...string) {
	if !s.On {
		b.add(s.From, texts...)
	}
}

// pass hands an argument on. It ignores nil.
func (b *builder) pass(a *options.Arg) {
	if a != nil {
		var room [4]string
		b.add(a, a.AppendRendered(room[:0])...)
	}
}

// perFile leaves a gap that rule fills for each job.
func (b *builder) perFile(rule fileRule) {
	b.words.AddFrom(gapMark, "")
	b.gaps = append(b.gaps, rule)
}

// gapMark is the origin of a gap: no real word comes from a nil argument.
var gapMark = options.Args{nil}

func isGap(w planner.Word) bool { return len(w.From) == 1 && w.From[0] == nil }

// only applies a rule if it concerns this job. Otherwise the rule's options are
// known to do nothing here, so they are neither used nor left to the long tail.
func (b *builder) only(concerned bool, r rule) {
	if concerned {
		r.apply(b)
		return
	}
	words, gaps := len(b.words), len(b.gaps)
	b.Rehearse(func() { r.apply(b) })
	b.words, b.gaps = b.words[:words], b.gaps[:gaps]
}

// overlook records that the named options are known to do nothing in this job.
func (b *builder) overlook(names ...string) { b.Rehearse(func() { b.Has(names...) }) }

// doubt warns about the options with these prefixes that no rule has taken. It
// is for options whose effect depends on one that is in force.
func (b *builder) doubt(prefixes ...string) {
	for a := range b.Where(func(a *options.Arg) bool { return !b.IsTaken(a) && spell.HasPrefix(a.Name, prefixes...) }) {
		b.Unmodelled(a)
		b.pass(a)
	}
}

func (b *builder) finish() template {
	t, rest := make(template, 0, len(b.gaps)+1), b.words
	for _, rule := range b.gaps {
		at := slices.IndexFunc(rest, isGap)
		t, rest = append(t, piece{rest[:at:at], rule}), rest[at+1:]
	}
	return append(t, piece{shared: slices.Clip(rest)})
}

// serves reports whether the job is on either side of any of the models.
func (b *builder) serves(m options.Model) bool { return b.Target.Model&m != 0 }

// hostOf reports whether the job is on the host side of any of the models.
func (b *builder) hostOf(m options.Model) bool { return !b.Target.Device && b.serves(m) }

// given is the switch of an option that nothing turns off.
func (b *builder) given(name string) fact.Switch { return b.Switch(name, "", false) }

// either returns the first switch that is on, or else the first.
func either(s, other fact.Switch) fact.Switch {
	if !s.On && other.On {
		return other
	}
	return s
}

// present returns the arguments that are not nil.
func present(args ...*options.Arg) (found options.Args) {
	for _, a := range args {
		if a != nil {
			found = append(found, a)
		}
	}
	return found
}

// Package fact resolves options that interact into plain values, one target at
// a time: the optimisation level, debug information, sanitizers and so on. The
// tools turn those values into words. A fact names the arguments behind it, and
// reports what Clang would say about them.
package fact

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A Query asks about the options of one target. Its methods take the arguments
// that they find, overridden ones included; to look without taking, use Peek, Sees or Args.
type Query struct {
	*job.Session
	Target options.Target
	Args   options.Args
	Log    *diag.Log

	taken      []bool // by the index of each argument; nil until one is
	rehearsing bool
	names      bloomFilter // of Args, or of every name if that is long
}

// For returns a query about the arguments that reach a target.
func For(s *job.Session, t options.Target, args options.Args) *Query {
	q := &Query{Session: s, Target: t, Args: args, Log: s.Log}
	if len(args) >= job.LongList {
		q.names.addAll()
		return q
	}
	for _, a := range args {
		q.names.add(a.Name)
	}
	return q
}

// named returns a part of Args that holds all the named options.
func (q *Query) named(names []string) options.Args {
	if !q.names.mayHold(names) {
		return nil
	}
	return q.Named(q.Args, names...)
}

// Of returns a query about a job's target.
func Of(r *job.Request) *Query { return For(r.Session, r.Target, r.Args) }

// OnHost returns a query about the host of q's command.
func (q *Query) OnHost() *Query {
	if !q.Target.Device {
		return q
	}
	return For(q.Session, q.Host, q.ArgsFor(q.Host))
}

// Trait reports whether the emulated release has a trait.
func (q *Query) Trait(s release.Set) bool { return q.Release.Has(s) }

// DeviceOf reports whether the target is a device of any of the models.
func (q *Query) DeviceOf(m options.Model) bool { return q.Target.Device && q.Target.Model&m != 0 }

func (q *Query) take(a *options.Arg) *options.Arg {
	if q.taken == nil {
		q.taken = make([]bool, len(q.Command.Args))
	}
	if q.taken[a.Index] = true; !q.rehearsing {
		q.Use(a)
	}
	return a
}

// IsTaken reports whether a rule has acted on a.
func (q *Query) IsTaken(a *options.Arg) bool { return q.taken != nil && q.taken[a.Index] }

// Rehearse runs f without effect: the arguments that it takes are understood but
// stay unused, and what it says about them is not reported.
func (q *Query) Rehearse(f func()) {
	log, rehearsing := q.Log, q.rehearsing
	q.Log, q.rehearsing = &q.Unheard, true
	f()
	q.Log, q.rehearsing = log, rehearsing
}

// Take records that a rule has acted on a. It ignores nil.
func (q *Query) Take(a *options.Arg) {
	if a == nil {
		return
	}
	if _, found := slices.BinarySearchFunc(q.Args, a.Index, func(b *options.Arg, index int) int { return b.Index - index }); found {
		q.take(a)
	}
}

// Untaken returns the arguments that no rule has acted on so far.
func (q *Query) Untaken() options.Args { return slices.DeleteFunc(slices.Clone(q.Args), q.IsTaken) }

// Last takes the named options and returns the last one, which overrides the others, or nil.
func (q *Query) Last(names ...string) *options.Arg {
	if !q.names.mayHold(names) { // most calls end here
		return nil
	}
	last := q.Peek(names...)
	if last != nil {
		for a := range q.All(names...) {
			q.Override(a, last)
		}
	}
	return last
}

// OneOf is [Query.Last] for an option that takes one of some values. It refuses
// any other, and then returns nil.
func (q *Query) OneOf(name string, values ...string) *options.Arg {
	a := q.Last(name)
	if a != nil && !slices.Contains(values, a.Value()) {
		q.RefuseValue(a, a.Value())
		return nil
	}
	return a
}

// LastIn is [Query.Last] for the options of a class.
func (q *Query) LastIn(c class.Set) *options.Arg {
	last := q.Args.LastIn(c)
	if last != nil {
		for a := range q.AllIn(c) {
			q.Override(a, last)
		}
	}
	return last
}

// Has takes the named options and reports whether there is any.
func (q *Query) Has(names ...string) (found bool) {
	for range q.All(names...) {
		found = true
	}
	return found
}

// Override records that another option wins over a. It ignores a nil a.
func (q *Query) Override(a, by *options.Arg) {
	if a != by {
		q.Note(a, planner.Effect{Outcome: planner.Overridden, By: by})
	}
}

// Note records why an option does less than it says for the target. It ignores nil.
func (q *Query) Note(a *options.Arg, e planner.Effect) {
	if a != nil && !q.rehearsing {
		q.Record.Note(a, q.Target, e)
	}
}

// Peek is like [Query.Last], but takes nothing.
func (q *Query) Peek(names ...string) *options.Arg {
	return q.named(names).Last(names...)
}

// Sees is like [Query.Has], but takes nothing.
func (q *Query) Sees(names ...string) bool { return q.Peek(names...) != nil }

// A Switch is the outcome of a pair such as -ffoo and -fno-foo.
type Switch struct {
	On   bool
	From *options.Arg // nil if the default holds
}

// Else returns s if an argument set it, and otherwise the fallback.
func (s Switch) Else(fallback Switch) Switch {
	if s.From == nil {
		return fallback
	}
	return s
}

// Switch takes a pair of options. The last one wins, and without either the
// fallback does.
func (q *Query) Switch(on, off string, fallback bool) Switch {
	if a := q.Last(on, off); a != nil {
		if (a.Name == on) == fallback {
			q.Note(a, planner.Effect{Outcome: planner.NoEffect, Why: planner.IsDefault})
		}
		return Switch{a.Name == on, a}
	}
	return Switch{On: fallback}
}

// Enabled is [Query.Switch] for callers that need no provenance.
func (q *Query) Enabled(on, off string, fallback bool) bool { return q.Switch(on, off, fallback).On }

// All takes and yields the named options in order.
func (q *Query) All(names ...string) iter.Seq[*options.Arg] {
	return func(yield func(*options.Arg) bool) {
		for _, a := range q.named(names) {
			if slices.Contains(names, a.Name) && !yield(q.take(a)) {
				return
			}
		}
	}
}

// AllIn takes and yields the options of a class in order.
func (q *Query) AllIn(c class.Set) iter.Seq[*options.Arg] {
	return q.Where(func(a *options.Arg) bool { return a.In(c) })
}

// Where takes and yields the options that match, in order.
func (q *Query) Where(match func(*options.Arg) bool) iter.Seq[*options.Arg] {
	return func(yield func(*options.Arg) bool) {
		for _, a := range q.Args {
			if match(a) && !yield(q.take(a)) {
				return
			}
		}
	}
}

// Unmodelled warns that offdrv does not know what an argument does here.
func (q *Query) Unmodelled(a *options.Arg) {
	if !q.rehearsing {
		q.Record.Unmodelled(a, q.Log)
	}
}

// RefuseForTarget reports an option that the target does not support.
func (q *Query) RefuseForTarget(option string) {
	d := q.Log.Errorf("unsupported option '%s' for target '%s'", option, q.Target.Triple)
	if q.Target.Device {
		d.Notef("if it is meant for the host, put -Xarch_host before it")
	}
}

// RefuseValue reports a value that an option does not take.
func (q *Query) RefuseValue(a *options.Arg, value string) {
	q.Log.Errorf("unsupported argument '%s' to option '%s'", value, a.Spelling())
}

// RefuseInvalid reports a malformed value.
func (q *Query) RefuseInvalid(a *options.Arg) {
	q.Log.Errorf("invalid value '%s' in '%s'", a.Value(), Echo(a))
}

// RefuseInteger reports a value that is no number, or is out of range.
func (q *Query) RefuseInteger(a *options.Arg) {
	q.Log.Errorf("invalid integral value '%s' in '%s'", a.Value(), Echo(a))
}

// RefuseTogether reports two options that exclude each other.
func (q *Query) RefuseTogether(option, other string) {
	q.Log.Errorf("invalid argument '%s' not allowed with '%s'", option, other)
}

// RefuseWithout reports an option that needs another.
func (q *Query) RefuseWithout(option, needed string) {
	q.Log.Errorf("invalid argument '%s' only allowed with '%s'", option, needed)
}

// IgnoreForTarget warns that the target ignores an option.
func (q *Query) IgnoreForTarget(a *options.Arg) {
	q.Ignore(a, "ignoring '%s' option as it is not currently supported for target '%s'", Echo(a), q.Target.Triple)
}

// IgnoredGroup is the group of the warnings that [Query.Ignore] gives.
const IgnoredGroup = "option-ignored"

// Ignore gives one of Clang's warnings that the target ignores an option, or some of it.
func (q *Query) Ignore(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	q.Note(a, planner.Effect{Outcome: planner.Dropped, Why: "Clang ignores it for this target, and says so"})
	d := a.NoteOrigin(q.Log.Warnf(IgnoredGroup, format, args...))
	if q.Target.Triple.IsGPU() {
		d.Code = diag.Ignored
	}
	return d
}

// Echo returns an argument as Clang's messages quote it: an alias as it was
// written, and any other option as it would be handed on.
func Echo(a *options.Arg) string {
	switch {
	case a == nil:
		return ""
	case a.Spelling() == a.Name:
		return strings.Join(a.Render(), " ")
	}
	return a.String()
}

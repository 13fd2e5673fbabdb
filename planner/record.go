package planner

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// An Outcome is what became of an option for one target.
type Outcome string

// The outcomes.
const (
	Applied    Outcome = "applied"
	Partly     Outcome = "partly"
	Overridden Outcome = "overridden"
	Dropped    Outcome = "dropped"
	NoEffect   Outcome = "no effect"
	Elsewhere  Outcome = "-"
)

// An Effect is an outcome with its causes.
type Effect struct {
	Outcome Outcome
	By      *options.Arg // the option that overrides it, or that it only repeats
	Why     string       // a clause: "no link for this target takes it"
	Fixes   []string     // clauses, in the compiler's own flags; a loss without one draws no warning
	Repeats bool         // it has no effect because what it asks for holds anyway
	Uses    []Use        // in job order; an overridden -D has some too
}

// Acts reports whether the option is applied, at least partly.
func (e Effect) Acts() bool { return e.Outcome == Applied || e.Outcome == Partly }

// A Use is the words that an option became in one job.
type Use struct {
	Job   *Job
	Words []string
}

// A Record is what a planner notes about the options while it decides. An
// [Account] reads it, with the origin of each [Word].
type Record struct {
	used  []bool
	notes map[noteKey]Effect
}

type noteKey struct {
	arg    *options.Arg
	target string // "" for all
}

// Use records that the planner has acted on the arguments, so that they are
// neither unused nor unmodelled. It ignores nil.
func (r *Record) Use(args ...*options.Arg) {
	for _, a := range args {
		if a != nil {
			r.used[a.Index] = true
		}
	}
}

// Used reports whether the planner has acted on a.
func (r *Record) Used(a *options.Arg) bool { return r.used[a.Index] }

// Note records why an option does less than it says for a target, or with the
// zero Target for all. Only Partly and NotModelled count if the option changes the jobs anyway.
// The first note stays, unless a later one says that the option is overridden.
func (r *Record) Note(a *options.Arg, t options.Target, e Effect) {
	key := noteKey{arg: a}
	if t.Triple != "" {
		key.target = t.String()
	}
	if r.notes == nil {
		r.notes = map[noteKey]Effect{}
	}
	if old, ok := r.notes[key]; !ok || e.Outcome == Overridden && old.Outcome != Overridden {
		r.notes[key] = e
	}
}

// noted returns the note about a target, or else about its triple, or else about all.
func (r *Record) noted(a *options.Arg, t options.Target) Effect {
	for _, target := range [...]string{t.String(), t.WholeTriple().String(), ""} {
		if e, ok := r.notes[noteKey{a, target}]; ok {
			return e
		}
	}
	return Effect{}
}

// Override records that another option wins over a. It ignores a nil a.
func (r *Record) Override(a, by *options.Arg, t options.Target) {
	if a != nil && a != by {
		r.Note(a, t, Effect{Outcome: Overridden, By: by})
	}
}

// Last uses the named options among args, which are those of t. It returns the
// last one, or nil, and records that it overrides the others.
func (r *Record) Last(args options.Args, t options.Target, names ...string) *options.Arg {
	last := args.Last(names...)
	for a := range args.All(names...) {
		r.Use(a)
		r.Override(a, last, t)
	}
	return last
}

// Unmodelled records that offdrv does not know what an option does, and warns of that.
func (r *Record) Unmodelled(a *options.Arg, log *diag.Log) *diag.Diagnostic {
	r.Note(a, options.Target{}, Effect{Outcome: NoEffect, Why: NotModelled})
	return log.Advisef(diag.Unmodelled, "the effect of '%s' is not modelled", a)
}

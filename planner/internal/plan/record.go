package plan

import "github.com/offdrv/offdrv/options"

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
	Fix     string       // a clause, in the compiler's own flags, if there is one
	Uses    []Use        // in job order; an overridden -D has some too
}

// A Use is the words that an option became in one job.
type Use struct {
	Job    *Job
	Words  []string
	Places []int // of the words in Job.Argv
}

// A Record is what a planner notes about the options while it decides. With the
// origin of each [Word] it is all that is known about them.
type Record struct {
	used  []bool
	notes []note
}

type note struct {
	arg    *options.Arg
	target options.Target
	Effect
}

// Use records that the planner has acted on the arguments, so that they are
// neither unused nor unmodelled. It passes over nil.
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
// zero Target for all. Only Partly counts if the option changes the jobs anyway.
func (r *Record) Note(a *options.Arg, t options.Target, e Effect) {
	r.notes = append(r.notes, note{a, t, e})
}

// Override records that another option wins over a. It passes over a nil a.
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

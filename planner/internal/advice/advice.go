// Package advice holds offdrv's own warnings about rules and removals, which are
// the same for every compiler, and asks the compiler for the rest. Each gives its
// cause, and a fix to paste. Messages name no input, which lets check count one
// mistake in many files as one finding.
package advice

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/toolchain"
)

// An adviser is a plan, and the warnings given about it.
type adviser struct {
	*planner.Plan
	log   *diag.Log
	given int // how many warnings have been given, repeats included
}

// maxWarnings bounds the work on a file that repeats a mistake on every line.
const maxWarnings = 200

// hasSaidEnough reports whether to stop looking through rules and removals.
func (a *adviser) hasSaidEnough() bool { return a.given >= maxWarnings }

// Give adds the warnings about a finished plan to the log.
func Give(p *planner.Plan, log *diag.Log) {
	a := &adviser{Plan: p, log: log}
	toolchain.Check(p, log)
	p.Compiler.Advise(p, log)
	// With no device side every rule and removal is idle, for the one reason.
	if !slices.ContainsFunc(log.All(), func(d *diag.Diagnostic) bool { return d.Code == diag.NoOffload }) {
		a.unmatchedRemovals()
		a.unmatchedRules()
	}
	a.lostOptions()
}

// Unmatched warns of the rules and removals that do nothing in a command which
// has devices. The plan needs no jobs.
func Unmatched(p *planner.Plan, log *diag.Log) {
	if a := (&adviser{Plan: p, log: log}); len(p.Targets) > 0 {
		a.unmatchedRemovals()
		a.unmatchedRules()
	}
}

// warn records a warning about an argument, and says where that stands if it
// came from a file.
func (a *adviser) warn(code diag.Code, about *options.Arg, format string, args ...any) *diag.Diagnostic {
	d := a.log.Advisef(code, format, args...)
	if a.given++; a.given == maxWarnings {
		d.Notef("after %d warnings, the remaining rules and removals are not looked at", maxWarnings)
	}
	return about.NoteOrigin(d)
}

// quoted names an option, and the rule that it stands in.
func quoted(arg *options.Arg) string {
	if arg.Scope != nil && arg.Scope.IsPattern() {
		return "'" + arg.String() + "' in " + arg.Quoted()
	}
	return arg.Quoted()
}

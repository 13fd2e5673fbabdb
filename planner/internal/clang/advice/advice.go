// Package advice warns of the mistakes that only Clang allows, and accepts in
// silence. Each warning gives its cause, and a fix to paste. Messages name no
// input, which lets check count one mistake in many files as one finding.
package advice

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// An adviser is a plan with the facts that several warnings ask about.
type adviser struct {
	*plan.Plan
	log      *diag.Log
	compiles bool                         // some source is compiled
	built    map[options.Target]*plan.Job // each target's first job that makes code
}

// Give adds the warnings about a finished plan to the log.
func Give(p *plan.Plan, log *diag.Log) {
	a := &adviser{Plan: p, log: log, built: map[options.Target]*plan.Job{}}
	for _, j := range p.Jobs {
		a.compiles = a.compiles || j.Step == plan.Compile
		makesCode := j.Step == plan.Compile || j.Step == plan.Generate || j.Step == plan.Link
		if makesCode && a.built[j.Target] == nil {
			a.built[j.Target] = j
		}
	}
	a.noOffload()
	a.defaultArch()
	a.clangBugs()
	a.emptyArchive()
	a.unusedMarch()
	a.idlePTXRemoval()
	a.idlePTXRequests()
	a.idleSanitizers()
	a.oldFatBinary()
	a.hostFlags()
	a.codeObjectVersion()
}

// warn records a warning about an argument, and says where that stands if it
// came from a file.
func (a *adviser) warn(code diag.Code, about *options.Arg, format string, args ...any) *diag.Diagnostic {
	return about.NoteOrigin(a.log.Advisef(code, format, args...))
}

func (a *adviser) builds(t options.Target) bool { return slices.Contains(a.Targets, t) }

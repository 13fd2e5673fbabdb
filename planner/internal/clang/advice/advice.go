// Package advice warns of the mistakes that only Clang allows, and accepts in
// silence.
package advice

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// An adviser is a plan with a fact that several warnings ask about.
type adviser struct {
	planner.Adviser
	clang.Details
	built map[options.Target]*planner.Job // each target's first job that makes code
}

// Give adds the warnings about a finished plan to the log.
func Give(p *planner.Plan, log *diag.Log) {
	a := &adviser{Adviser: planner.Adviser{Plan: p, Log: log}, Details: clang.Of(p.Command), built: map[options.Target]*planner.Job{}}
	for _, j := range p.Jobs {
		makesCode := j.Step == planner.Compile || j.Step == planner.Generate || j.Step == planner.Link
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
	a.hostFlags()
	a.codeObjectVersion()
}

func (a *adviser) builds(t options.Target) bool { return slices.Contains(a.Targets, t) }

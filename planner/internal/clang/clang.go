// Package clang plans the commands of Clang.
//
// It works in two steps, as Clang does. It builds a graph of actions, which say
// what must happen to each input. Then it binds the actions to tools, which
// folds several into one job, names the files, and writes each command line.
package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/advice"
	"github.com/offdrv/offdrv/planner/internal/clang/graph"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// Compiler is Clang.
type Compiler struct{ planner.Defaults }

// Plan adds a command's jobs and images.
func (Compiler) Plan(b *planner.Builder) { PlanAs(nil, b) }

// PlanAs plans a command of another program that the driver serves, or with nil, of Clang.
func PlanAs(mode job.Mode, b *planner.Builder) {
	if !b.Admits(foreseeJobs(mode, b.Command)) {
		return
	}
	s := build(mode, b)
	b.Own = listings{s.Actions, s.Bindings}
	if !b.Log.Failed() {
		accountForArgs(s)
	}
	if b.Globals.Has("-fdriver-only") {
		b.Jobs = nil // Clang checks the command, and runs nothing
		return
	}
	findImages(s)
}

func build(mode job.Mode, b *planner.Builder) *job.Session {
	s := job.NewSession(b)
	s.Mode = mode
	useSteering(s)
	if s.Actions = graph.Build(s); !s.Log.Failed() {
		newBinder(s).bindResults()
	}
	return s
}

// listings are what the -ccc-print- flags show of a plan.
type listings struct {
	actions  []*action.Action
	bindings []*action.Binding
}

// List returns the lines of -ccc-print-phases or -ccc-print-bindings.
func (Compiler) List(p *planner.Plan, flag string) []string {
	own, _ := p.Own.(listings)
	if flag == "-ccc-print-phases" {
		return action.Phases(own.actions, p.Release)
	}
	return action.Bindings(own.bindings)
}

// Advise warns of the mistakes that Clang accepts in silence.
func (Compiler) Advise(p *planner.Plan, log *diag.Log) { advice.Give(p, log) }

// Unmatched returns the notes on one of Clang's rules that matches no target.
func (Compiler) Unmatched(c *options.Command, rule *options.Scope) []string {
	return advice.Unmatched(c, rule)
}

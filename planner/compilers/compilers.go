// Package compilers holds the planner of each compiler. All make the same
// [planner.Plan], so a view need not ask which compiler it was.
package compilers

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/advice"
	"github.com/offdrv/offdrv/planner/internal/clang"
	"github.com/offdrv/offdrv/planner/internal/flang"
	"github.com/offdrv/offdrv/planner/internal/gcc"
	"github.com/offdrv/offdrv/planner/internal/nvcc"
)

var byFamily = [...]planner.Compiler{
	release.Clang: clang.Compiler{}, release.NVCC: nvcc.Compiler{}, release.GCC: gcc.Compiler{},
	release.Flang: flang.Compiler{},
}

// A Result is a plan with its diagnostics.
type Result struct {
	// Plan is never nil. If the command is refused it has no jobs.
	*planner.Plan
	Diagnostics []diag.Diagnostic // errors first
}

// Refused reports whether the compiler would refuse the command line.
func (r *Result) Refused() bool { return diag.FirstError(r.Diagnostics) != nil }

// Plan reads and plans a command line. One that the compiler would refuse is a
// Result too. The error reports a bad setting, or a shell line that cannot be read.
func Plan(args []string, settings options.Settings) (*Result, error) {
	var log diag.Log
	command, err := cmdline.Parse(args, settings, &log)
	if err != nil {
		return nil, err
	}
	b := Start(command, &log)
	if !log.Failed() {
		b.Compiler.Plan(b)
	}
	if !log.Failed() {
		advice.Give(b.Plan, &log)
	}
	result := &Result{b.Plan, command.Report(&log)}
	if refusal := diag.FirstError(result.Diagnostics); refusal != nil {
		if inv := &command.Invocation; inv.Newer || inv.Beyond != "" {
			refusal.Notef("this is the answer of %s; %s is not modelled, and may differ", inv.Release.Title(), inv.Named)
		}
		result.Plan = Start(command, nil).Plan
	}
	return result, nil
}

// Start returns a builder for a command's compiler, whose plan has no job yet.
func Start(c *options.Command, log *diag.Log) *planner.Builder {
	return planner.NewBuilder(byFamily[c.Release.Family], c, log)
}

// WarnOfUnmatched warns of the rules and removals that do nothing, without planning the command.
func WarnOfUnmatched(c *options.Command, log *diag.Log) { advice.Unmatched(Start(c, log).Plan, log) }

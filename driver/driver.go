// Package driver is offdrv as a library: a command line goes in, and a plan and
// its diagnostics come out.
//
// [Plan] is the one entry. A [Result] embeds the planner's plan, which embeds the
// command, so its Jobs, Targets and Release are fields of the result itself.
package driver

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/advice"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Result is the answer to one command line.
type Result struct {
	// Plan is never nil. If the command is refused it has no actions or jobs.
	*planner.Plan
	Diagnostics []diag.Diagnostic // errors first
}

// Refused reports whether the compiler would refuse the command line.
func (r *Result) Refused() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
}

// Plan plans a command line of Clang, hipcc, nvcc or GCC. It reads only the
// argument files that the line names, and is safe to call from several
// goroutines. A line that the compiler would refuse is a Result too; the error
// reports a bad setting, or a shell line that cannot be read.
func Plan(args []string, settings options.Settings) (*Result, error) {
	var log diag.Log
	command, err := cmdline.Parse(args, settings, &log)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	if !log.Failed() {
		result.Plan = compilers.Plan(command, &log)
	}
	if !log.Failed() {
		advice.Give(result.Plan, &log)
	}
	if result.Diagnostics = command.Report(&log); result.Refused() {
		result.Plan = compilers.Empty(command)
	}
	return result, nil
}

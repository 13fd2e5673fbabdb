// Package compilers holds the planner of each compiler. All make the same
// [planner.Plan], so a view need not ask which compiler it was.
package compilers

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang"
	"github.com/offdrv/offdrv/planner/internal/dryrun"
	"github.com/offdrv/offdrv/planner/internal/gcc"
	"github.com/offdrv/offdrv/planner/internal/nvcc"
)

var byFamily = [...]planner.Compiler{release.Clang: clang.Compiler{}, release.NVCC: nvcc.Compiler{}, release.GCC: gcc.Compiler{}}

// Empty returns a plan of a command that has no jobs, as that of a refused command has none.
func Empty(c *options.Command) *planner.Plan {
	return &planner.Plan{Command: c, Compiler: byFamily[c.Release.Family]}
}

// Plan plans a command. What the compiler would refuse goes to the log, and the
// plan is then incomplete.
func Plan(c *options.Command, log *diag.Log) *planner.Plan {
	b := planner.NewBuilder(byFamily[c.Release.Family], c, log)
	b.Compiler.Plan(b)
	return b.Plan
}

// ReadDryRun reads what a real compiler, or offdrv, printed for -### or --dryrun.
func ReadDryRun(log string) dryrun.Listing { return dryrun.Parse(log) }

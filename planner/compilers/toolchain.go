package compilers

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/internal/toolchain"
)

// ToolchainWarnings returns the warnings about what the toolkit or the host compiler
// cannot build, without planning the command.
func ToolchainWarnings(c *options.Command) []diag.Diagnostic {
	var log diag.Log
	toolchain.Check(Start(c, &log).Plan, &log)
	return c.Report(&log)
}

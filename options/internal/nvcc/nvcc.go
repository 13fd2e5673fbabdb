// Package nvcc reads a command line as nvcc does. [Read] turns words into
// arguments, and [Resolve] works out what they ask for.
//
// nvcc stops at its first error, so the checks stand in the order in which it makes them.
package nvcc

import (
	"cmp"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/spell"
)

// Read adds the command line's words, and those of the options files that it names.
func Read(r *args.Reader, words []argfile.Word) {
	r.Syntax = &syntax{Reader: r}
	r.Read(words)
}

// A resolver is a command whose arguments are read. What nvcc itself would say is
// excusable; a list or a rule that cannot be written in nvcc's flags is not.
type resolver struct {
	args.Reading
	*nvcc.Details
}

// Resolve settles the phase, the inputs, the targets and the reach of each rule.
func Resolve(reading args.Reading) {
	r := &resolver{reading, &nvcc.Details{Asked: map[int][]nvcc.Gencode{}}}
	r.Command.Details = r.Details
	r.readHost()
	r.UntilRefused(r.checkUnknown, r.choosePhase, r.checkFlags, r.readInputs, r.chooseCodes, r.checkInputs, r.chooseTargets, r.resolveRules, r.checkRepeats)
}

// refuse records one of nvcc's errors about an argument, which may be nil.
func (r *resolver) refuse(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	if r.Excusable.Failed() {
		return new(diag.Diagnostic)
	}
	return options.ErrorAt(r.Excusable, a, format, args...)
}

// readHost identifies the host compiler, which may also tell that the host is Windows.
func (r *resolver) readHost() {
	const firstWithVariable gpu.CUDAVersion = 1206
	ccbin := r.Globals.Last("-ccbin")
	path := ccbin.Value()
	for _, word := range r.Invocation.Launchers {
		if value, ok := strings.CutPrefix(word, "NVCC_CCBIN="); ok && ccbin == nil && r.Toolkit() >= firstWithVariable {
			path = value
		}
	}
	r.HostCompiler = invocation.HostCompiler(path, r.Invocation.RecordedHost)
	r.HostCompiler.Arg = ccbin
	if r.HostCompiler.Maker == nvcc.MSVC || spell.IsWindowsPath(path) && path[0] != '/' {
		r.Host.Triple = cmp.Or(r.Host.Triple, "x86_64-pc-windows-msvc")
	}
	r.Host.Triple = cmp.Or(r.Host.Triple, options.DefaultHost)
}

// Package nvcc reads a command line as nvcc does. [Read] turns words into
// arguments, and [Resolve] works out what they ask for.
//
// nvcc stops at its first error, so the checks stand in the order in which it makes them.
package nvcc

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/model"
)

// Read adds the command line's words, and those of the options files that it names.
func Read(r *args.Reader, words []argfile.Word) {
	r.Syntax = &syntax{Reader: r}
	r.Read(words)
}

// A resolver is a command whose arguments are read.
type resolver struct {
	*model.Command
	hints *hint.Hinter
	log   *diag.Log // for what offdrv must refuse: a list or a rule that it cannot write in nvcc's flags
	nvcc  *diag.Log // for what nvcc itself would say, which a lenient reading leaves to it
}

// Resolve settles the phase, the inputs, the targets and the reach of each rule.
func Resolve(c *model.Command, hints *hint.Hinter, lenient bool, log *diag.Log) {
	r := &resolver{Command: c, hints: hints, log: log, nvcc: log}
	if lenient {
		r.nvcc = new(diag.Log)
	}
	if c.Host.Triple == "" {
		c.Host.Triple = model.DefaultHost
	}
	for _, step := range [...]func(){
		r.checkUnknown, r.choosePhase, r.checkFlags, r.readInputs, r.chooseCodes, r.checkInputs,
		r.chooseTargets, r.resolveRules, r.checkRepeats,
	} {
		if log.Failed() {
			return
		}
		step()
	}
}

// refuse records one of nvcc's errors about an argument, which may be nil.
func (r *resolver) refuse(a *model.Arg, format string, args ...any) *diag.Diagnostic {
	if r.nvcc.Failed() {
		return new(diag.Diagnostic)
	}
	return model.ErrorAt(r.nvcc, a, format, args...)
}

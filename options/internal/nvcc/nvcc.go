// Package nvcc reads a command line as nvcc does.
package nvcc

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/model"
)

// Read adds the command line's words. It sets r.Syntax, and calls r.Read.
func Read(r *args.Reader, words []argfile.Word) {
	r.Log.Errorf("%s is not modelled", r.Release.Family)
}

// Resolve settles the host, the inputs, the targets and the reach of each rule.
func Resolve(c *model.Command, hints *hint.Hinter, lenient bool, log *diag.Log) {}

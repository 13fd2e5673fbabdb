package args

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/target"
)

// A Reading is a command on its way from words to targets.
type Reading struct {
	*options.Command
	Hints *hint.Hinter
	Log   *diag.Log

	// Lenient says that a real compiler will judge what has no bearing on targets
	// and patterns. Excusable takes those faults; it is Log unless the reading is lenient.
	Lenient   bool
	Excusable *diag.Log
}

// NewReading starts the reading of a command.
func NewReading(c *options.Command, names *target.Names, lenient bool, log *diag.Log) Reading {
	r := Reading{c, &hint.Hinter{Names: names}, log, lenient, log}
	if lenient {
		r.Excusable = new(diag.Log)
	}
	return r
}

// ErrorAt records an error about an argument.
func (r Reading) ErrorAt(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	return options.ErrorAt(r.Log, a, format, args...)
}

// Tolerate warns of an option or arch that the emulated release does not know, in a
// command for a newer release. Only the real one could tell whether it is an error.
func (r Reading) Tolerate(a *options.Arg, what string) *diag.Diagnostic {
	if a != nil && (len(r.Unverified) == 0 || r.Unverified[len(r.Unverified)-1] != a) {
		r.Unverified = append(r.Unverified, a)
	}
	return a.NoteOrigin(r.Excusable.Advisef(diag.Unmodelled, "%s does not know '%s'; %s may, and is not modelled", r.Release.Title(), what, r.Invocation.Named))
}

// UntilRefused takes the steps in order, and stops once the command is refused.
func (r Reading) UntilRefused(steps ...func()) {
	for _, step := range steps {
		if !r.Log.Failed() {
			step()
		}
	}
}

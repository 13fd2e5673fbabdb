package probed

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

// The placeholders in an effect's texts.
const (
	TheArg      = "{arg}" // as a unit, the argument handed on; in a message, as Clang quotes it
	TheSpelling = "{spelling}"
	TheValue    = "{value}"
	TheTriple   = "{triple}"
	TheArch     = "{arch}"
)

// A Filler fills in the placeholders for one argument of one job.
type Filler struct {
	Arg    *options.Arg
	Target options.Target
}

// Words returns the words of a unit.
func (f Filler) Words(unit string) []string {
	if unit == TheArg {
		return f.Arg.Render()
	}
	words := strings.Split(unit, " ")
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, TheValue, strings.Join(f.Arg.Values, ","))
	}
	return words
}

// Report logs an effect's errors and warnings.
func (f Filler) Report(e *Effect, log *diag.Log) {
	for _, m := range e.Messages {
		if m.Error {
			log.Errorf("%s", f.text(m))
		} else {
			log.Warnf(m.Group, "%s", f.text(m))
		}
	}
}

func (f Filler) text(m Message) string {
	return strings.NewReplacer(
		TheArg, fact.Echo(f.Arg), TheSpelling, f.Arg.Spelling(), TheValue, strings.Join(f.Arg.Values, ","),
		TheTriple, string(f.Target.Triple), TheArch, f.Target.Arch,
	).Replace(m.Text)
}

// HandedOn returns the spelling under which an argument is handed on.
func HandedOn(a *options.Arg) string {
	bare := *a
	bare.Values = nil
	return strings.Join(bare.Render(), "")
}

package probed

import (
	"strings"

	"github.com/offdrv/offdrv/options"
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

// An Occurrence is one argument of one job: what the placeholders stand for.
type Occurrence struct {
	Arg    *options.Arg
	Target options.Target
}

// Words returns the words of a unit.
func (o Occurrence) Words(unit string) []string {
	if unit == TheArg {
		return o.Arg.Render()
	}
	words := strings.Split(unit, " ")
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, TheValue, strings.Join(o.Arg.Values, ","))
	}
	return words
}

// Report logs an effect's errors and warnings.
func (o Occurrence) Report(e *Effect, q *fact.Query) {
	for _, m := range e.Messages {
		switch {
		case m.Error:
			o.Arg.NoteOrigin(q.Log.Errorf("%s", o.Text(m)))
		case m.Group == fact.IgnoredGroup:
			q.Ignore(o.Arg, "%s", o.Text(m))
		default:
			o.Arg.NoteOrigin(q.Log.Warnf(m.Group, "%s", o.Text(m)))
		}
	}
}

// Text returns the text of a message.
func (o Occurrence) Text(m Message) string {
	return strings.NewReplacer(
		TheArg, fact.Echo(o.Arg), TheSpelling, o.Arg.Spelling(), TheValue, strings.Join(o.Arg.Values, ","),
		TheTriple, string(o.Target.Triple), TheArch, o.Target.Arch,
	).Replace(m.Text)
}

// HandedOn returns the spelling under which an argument is handed on.
func HandedOn(a *options.Arg) string {
	bare := *a
	bare.Values = nil
	return strings.Join(bare.Render(), "")
}

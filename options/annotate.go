package options

import (
	"cmp"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
)

// An argIndex finds the argument that a diagnostic is about. That lets the rules
// of every tool report in the compiler's words, and still get a file and line, and a hint.
type argIndex struct {
	*Command
	byText map[string]*Arg
	hinted map[*Arg]bool // a second message about an argument needs no second hint
}

// annotate adds what depends on nothing but the argument concerned.
func (q *argIndex) annotate(d *diag.Diagnostic) {
	a := q.find(d)
	if a == nil {
		return
	}
	if d.Arg == nil {
		d.Arg = a.Words
	}
	if a.At.File != "" && !d.Mentions(a.At.File+":") {
		a.NoteOrigin(d)
	}
	if q.dialect.Hint != nil && !q.hinted[a] {
		q.hinted[a] = true
		q.dialect.Hint(q.Command, a, d)
	}
}

// find returns the argument that a diagnostic names, or else one that was put into its message.
func (q *argIndex) find(d *diag.Diagnostic) *Arg {
	if q.byText == nil {
		q.build()
	}
	if d.Arg != nil {
		return q.byText[strings.Join(d.Arg, " ")]
	}
	values := d.Values()
	if len(values) > 1 {
		// Clang often gives the value first, and then the option.
		values = append([]string{values[1] + values[0], values[1] + " " + values[0]}, values...)
	}
	var input *Arg
	for _, value := range values {
		a := q.byText[strings.Trim(value, "'")]
		if a != nil && !a.IsInput() {
			return a
		}
		input = cmp.Or(input, a)
	}
	return input
}

// build lets the last of equal arguments win, since that is the one that counts.
func (q *argIndex) build() {
	q.byText, q.hinted = map[string]*Arg{}, map[*Arg]bool{}
	for _, a := range q.Args {
		q.byText[a.Spelling()], q.byText[a.String()] = a, a
	}
	delete(q.byText, "")
}

// AddNotes adds notes to a diagnostic, and returns it.
func AddNotes(d *diag.Diagnostic, notes []string) *diag.Diagnostic {
	for _, note := range notes {
		d.Notef("%s", note)
	}
	return d
}

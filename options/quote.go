package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
)

// A quoteIndex finds the argument that a message quotes. That lets the rules of
// every tool report in Clang's words and still get a file and line, and a hint.
type quoteIndex struct {
	*Command
	byText map[string]*Arg
	hinted map[*Arg]bool // a second message about an argument needs no second hint
}

// annotate adds the notes that depend on nothing but the argument concerned.
func (q *quoteIndex) annotate(d *diag.Diagnostic) {
	a := q.find(d.Message)
	if a == nil {
		return
	}
	d.Notes = slices.Clip(d.Notes)
	located := func(text string) bool { return strings.Contains(text, a.At.File+":") }
	if !located(d.Message) && !slices.ContainsFunc(d.Notes, located) {
		a.NoteOrigin(d)
	}
	if q.dialect.Hint != nil && !q.hinted[a] {
		q.hinted[a] = true
		AddNotes(d, q.dialect.Hint(q.Command, a))
	}
}

func (q *quoteIndex) find(message string) *Arg {
	if q.byText == nil {
		q.build()
	}
	// Clang writes "'-x=1'", "argument '1' to option '-x='", "option '-x='" or "a.o: ".
	var whole, parts []string
	for i, piece := range strings.SplitN(message, "'", 6) {
		if i%2 == 1 {
			parts = append(parts, piece)
		}
	}
	if len(parts) > 1 {
		whole = []string{parts[1] + parts[0], parts[1] + " " + parts[0]}
	}
	first, _, _ := strings.Cut(message, ": ")
	flags := slices.DeleteFunc(slices.Clone(parts), func(text string) bool { return !strings.HasPrefix(text, "-") })
	for _, text := range slices.Concat(whole, flags, []string{first}) {
		if a := q.byText[text]; a != nil {
			return a
		}
	}
	return nil
}

// build lets the last of equal arguments win, since that is the one that counts.
func (q *quoteIndex) build() {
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

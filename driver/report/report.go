// Package report holds the answers of offdrv's verbs as plain values. The
// functions of package driver return them.
package report

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options/diag"
)

// A Status sums an answer up. It is the exit status of the offdrv command.
type Status int

// The statuses.
const (
	Yes     Status = iota // planned, runs, the same, no findings
	No                    // refused, does not run, differs, has findings
	Unknown               // something that decides the answer was not read or not understood
)

// An Error says why a verb has no answer.
type Error struct {
	// Diagnostics end with the error itself. Those before it lead up to it.
	Diagnostics []diag.Diagnostic
	// NoSubject says that the words are text which names nothing to work on, such as an error message.
	NoSubject bool
}

// Errorf returns an error with no notes yet.
func Errorf(format string, a ...any) *Error {
	return &Error{Diagnostics: []diag.Diagnostic{{Severity: diag.Error, Message: fmt.Sprintf(format, a...)}}}
}

// With adds notes to the error, and returns it.
func (e *Error) With(notes ...string) *Error {
	last := &e.Diagnostics[len(e.Diagnostics)-1]
	last.Notes = append(last.Notes, notes...)
	return e
}

// After puts the diagnostics that lead up to the error before it, and returns it.
func (e *Error) After(earlier []diag.Diagnostic) *Error {
	e.Diagnostics = slices.Concat(earlier, e.Diagnostics)
	return e
}

func (e *Error) Error() string { return e.Diagnostics[len(e.Diagnostics)-1].Message }

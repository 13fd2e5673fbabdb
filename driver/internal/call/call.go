// Package call reads offdrv's own command line, and calls the library once to
// answer it. The program and the page both use it, so they cannot disagree.
package call

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// A Call is offdrv's command line, divided.
type Call struct {
	Verb     any      // the verb's flags, as a *[Plan], a *[Diff] and so on; nil if Help is set
	Settings []string // those before the verb and among its own flags
	Words    []string // the subject, untouched
	Help     string   // the text that --help or --version asks for

	ifNoFile error // the answer if the only word names no file
}

// An Answer is what the library returned, and how to show it. If it streams, Write
// may add to the Diagnostics and set the Status.
type Answer struct {
	Value       any
	Status      report.Status
	Diagnostics []diag.Diagnostic
	Write       func(*bufio.Writer, term.Colour) error // in the format that the call asks for
	// Verbatim says that the text is for a shell, and so holds the user's control characters as they are.
	Verbatim bool
}

type answerer interface {
	answer(words []string, c driver.Config) (*Answer, error)
}

// Answer calls the library. A failure is an answer too, with no Value and nothing to write.
func (c *Call) Answer(config driver.Config) *Answer {
	if c.Verb == nil {
		return &Answer{Write: func(w *bufio.Writer, _ term.Colour) error {
			_, err := w.WriteString(c.Help)
			return err
		}}
	}
	v, ok := c.Verb.(answerer)
	if !ok {
		return Failure(errors.New("only the offdrv program has this verb, since it needs a process or a shell"))
	}
	if c.ifNoFile != nil {
		if _, err := fs.Stat(input.Config{Settings: config.Settings}.FS(), c.Words[0]); err != nil {
			return Failure(c.ifNoFile)
		}
	}
	config.Flags = slices.Concat(config.Flags, c.Settings)
	a, err := v.answer(c.Words, config)
	if err != nil {
		return Failure(err)
	}
	return a
}

// Subject returns the words that name the call's subject, and how to open them. It returns no words if the verb has no one subject.
func (c *Call) Subject(config driver.Config) ([]string, driver.Config) {
	config.Flags = slices.Concat(config.Flags, c.Settings)
	if flags, ok := c.Verb.(interface {
		configure(driver.Config) driver.Config
	}); ok {
		config = flags.configure(config)
	}
	switch c.Verb.(type) {
	case *Plan, *Explain, *Check, *Lower, *Run:
		return c.Words, config
	case *RunsOn:
		return c.Words[min(1, len(c.Words)):], config
	}
	return nil, config
}

// WriteSafely is Write for a terminal or a page. A shell needs control characters as they are, but those would act on them.
func (a *Answer) WriteSafely(w *bufio.Writer, colour term.Colour) error {
	if !a.Verbatim {
		return a.Write(w, colour)
	}
	var text strings.Builder
	held := bufio.NewWriter(&text)
	err := cmp.Or(a.Write(held, colour), held.Flush())
	w.WriteString(spell.SafeLines(text.String()))
	return err
}

// Failure returns the answer that reports an error.
func Failure(err error) *Answer {
	a := &Answer{Status: report.Unknown, Diagnostics: asError(err).Diagnostics, Write: func(*bufio.Writer, term.Colour) error { return nil }}
	if errors.As(err, new(refused)) {
		a.Status = report.No
	}
	return a
}

func asError(err error) *report.Error {
	if reported, ok := errors.AsType[*report.Error](err); ok {
		return reported
	}
	return report.Errorf("%v", err)
}

// A refused is an error that has the status of a command which the compiler refuses.
type refused struct{ error }

func (r refused) Unwrap() error { return r.error }

// refusal is for the verbs that judge nothing. To them, text that is no subject is like a refused command.
func refusal(err error) error {
	if asError(err).NoSubject {
		return refused{err}
	}
	return err
}

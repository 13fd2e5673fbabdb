package log

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
)

// A Survey says whether a text holds no compiler command, one, or several.
type Survey struct {
	Commands int // 0, 1, or 2 for several
	// Failures are complete unless there are several commands.
	Failures []report.Failure
	// None says that there is no command, and how to get some.
	None *report.Error

	only    *call
	partial bool // the text shows work on GPU code, beside the command, that offdrv cannot judge
	config  input.Config
}

// SurveyOf reads a text up to its second compiler command.
func SurveyOf(text []byte, name string, c input.Config) (Survey, error) {
	c.Progress = nil
	s, r := Survey{config: c}, newReader(io.NopCloser(bytes.NewReader(text)), name, c)
	for s.Commands < 2 {
		next := r.nextCall()
		if next == nil {
			break
		}
		if next.Compiler {
			s.Commands, s.only = s.Commands+1, next
		} else if next.Doubt != "" {
			s.partial = true
		}
	}
	s.partial = s.partial || len(r.omitted.entries()) > 0
	if s.Failures = r.Failures(); s.Commands == 0 {
		s.None = r.noCommands()
	}
	return s, r.lines.err
}

// IsSound reports whether the one command is whole, is all that the text builds, and shows no failure.
func (s Survey) IsSound() bool { return s.only.Doubt == "" && !s.partial && len(s.Failures) == 0 }

// Command returns the one command, with the release that the text shows, and with more words.
func (s Survey) Command(more []string) *command.Command {
	e := s.only.entry
	e.Fault = nil
	line := commandOf(e, s.config).With(more).Line()
	if s.only.Doubt != "" || !s.only.Literal {
		// Read as a shell line, it draws the warning or the error that says what is wrong.
		line.Words, line.Settings.Dir = slices.Concat([]string{s.only.text + "\n"}, more), s.config.Settings.Dir
	}
	return line
}

// IsShellLine reports whether the text, read as one shell line, says all that the survey
// found. It is then better left as it is, since lower prints the rest of the line too.
func (s Survey) IsShellLine(text string) bool {
	inv, err := cmdline.Identify([]string{text}, s.config.Settings)
	if err != nil || s.partial || len(s.Failures) > 0 || s.only.entry.Record != nil || inv.Place < 0 {
		return false
	}
	rest := inv.Before + inv.After
	isScript := !strings.Contains(rest, "\n") || !strings.Contains(rest, ": ")
	return isScript && slices.Equal(inv.Words[inv.Place:], s.only.Words[s.only.Program:])
}

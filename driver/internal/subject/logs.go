package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/log"
	"github.com/offdrv/offdrv/driver/internal/subject/message"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// maxSurveyed is how much of a text is read to tell what it is. A longer one is a log.
const maxSurveyed = 8 << 20

// openLog opens any text. It is a build, but it may also hold a dry run, or just one command.
func openLog(f *input.File, c input.Config) (*Subject, error) {
	if !f.IsText() {
		return nil, fmt.Errorf("'%s' is no text, so it is no log or database", f.Name)
	}
	start, whole, err := f.Peek(maxSurveyed)
	if err != nil {
		return nil, err
	}
	survey, err := log.SurveyOf(start, f.Name, c)
	if err != nil {
		return nil, err
	}
	s := &Subject{Kind: Build, Saved: saved.Open(f)}
	switch isDryRun := survey.Commands < 2 && saved.HoldsDryRun(start); {
	case c.Build != "" || Kind(c.As) == Build:
	case isDryRun && survey.Commands == 0:
		return &Subject{Kind: DryRun, Saved: s.Saved}, nil
	case isDryRun:
		s.Kind = DryRun
	case whole && survey.Commands == 0:
		// diff may still find jobs in it, or say what is wrong with them.
		return &Subject{Kind: DryRun, Saved: s.Saved, refusal: survey.None}, nil
	case whole && survey.Commands == 1:
		s.Saved = nil
	}
	if whole && survey.Commands == 1 {
		s.Command, s.Warnings = survey.Command(nil), warningsOf(survey.Failures)
	}
	s.Build, err = log.Open(f, c)
	return s, err
}

// warningsOf words the failures of a text for the verbs that show its one command.
func warningsOf(failures []report.Failure) (notes []diag.Diagnostic) {
	for _, f := range failures {
		notes = append(notes, diag.Diagnostic{Severity: diag.Warning, Message: fmt.Sprintf("line %d shows a failure: %s", f.Line, f.Cause), Notes: f.Fixes})
	}
	return notes
}

// pastedName is what pasted text is called in messages.
const pastedName = "<pasted text>"

// openPasted opens a piece of a log or a script. It returns nil for a plain shell line with one command.
func openPasted(words []string, c input.Config) (*Subject, error) {
	at := cmdline.LeadingFlags(words)
	if len(words) > at+1 && !strings.ContainsAny(words[at], " \n") && slices.ContainsFunc(words, hasNoBreakSpace) {
		words = splitAtNoBreakSpaces(words)
		return ofCommand(words, c), message.Refuse(words)
	}
	if at == len(words) || !strings.ContainsAny(words[at], "\n;&|(`>") || strings.HasPrefix(words[at], "-") && !strings.HasPrefix(words[at], "-- ") {
		return nil, nil
	}
	text := words[at]
	flags, more := command.CutSettings(slices.Concat(words[:at], words[at+1:]))
	c.Flags = slices.Concat(c.Flags, flags)
	survey, err := log.SurveyOf([]byte(text+"\n"), pastedName, c)
	if err != nil || survey.Commands == 0 || survey.Commands == 1 && survey.IsShellLine(text) {
		return nil, err
	}
	s := &Subject{Kind: Build, Name: pastedName}
	s.refusal = report.Errorf("the text calls a compiler more than once, so it is a build").
		With("'offdrv check' and 'offdrv runs-on GPU' take it as it is; give the other verbs one command at a time")
	if survey.Commands == 1 {
		s.Command, s.Warnings, s.refusal = survey.Command(more), warningsOf(survey.Failures), nil
		if survey.IsSound() {
			s.Kind = Command
		}
	}
	if s.Build, err = log.Open(input.OfText(pastedName, text+"\n"), c); err != nil {
		return nil, err
	}
	s.Build.Extra = more
	return s, c.CheckSettings(nil)
}

const noBreakSpace = "\u00a0"

// hasNoBreakSpace reports whether the shell has left several words in one, because a web
// page put no-break spaces between them. In a macro or a path such a space may be meant.
func hasNoBreakSpace(word string) bool {
	first, rest, found := strings.Cut(word, noBreakSpace)
	return found && (first == "" || rest == "" || strings.Contains(noBreakSpace+rest, noBreakSpace+"-") || isCommandWord(first) && !spell.HasPrefix(first, "-D", "-I", "-L"))
}

func splitAtNoBreakSpaces(words []string) (split []string) {
	for _, word := range words {
		if hasNoBreakSpace(word) {
			split = append(split, strings.Fields(word)...)
		} else {
			split = append(split, word)
		}
	}
	return split
}

// refuseProse explains an error message, and keeps any other sentence from being planned as a link.
func refuseProse(words []string, _ input.Config) (*Subject, error) { return nil, message.Refuse(words) }

// CommandOf returns the command that some words are, or that pasted text holds. It opens no file.
func CommandOf(words []string, c input.Config) (*command.Command, error) {
	s, err := openPasted(words, c)
	switch {
	case err != nil:
		return nil, err
	case s == nil:
		return &command.Command{Words: words, Settings: c.Settings}, message.Refuse(words)
	case s.Command == nil:
		return nil, s.Refuse("Plan")
	}
	return s.Command, nil
}

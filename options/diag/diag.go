// Package diag holds errors and warnings as data, so that each view can print
// them in its own way.
package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Severity says whether a diagnostic refuses the command line.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note" // about an answer, and about no argument
)

// A Code names one of offdrv's own warnings, which -Wno-offdrv-CODE silences.
type Code string

// The codes of the warnings about one command line.
const (
	Unmodelled        Code = "unmodelled"
	UnknownOption     Code = "unknown-option"
	DefaultArch       Code = "default-arch"
	NoOffload         Code = "no-offload"
	Unmatched         Code = "unmatched"
	Overridden        Code = "overridden"
	Dropped           Code = "dropped"
	HostFlag          Code = "host-flag"
	CodeObjectVersion Code = "code-object-version"
	ClangBug          Code = "clang-bug"
	Ignored           Code = "ignored"
	LinkFails         Code = "link-fails"
	Toolchain         Code = "toolchain"
	ArchList          Code = "arch-list"
)

// The codes of what only the check of a whole build can find.
const (
	ArchMismatch  Code = "arch-mismatch"
	RDCMismatch   Code = "rdc-mismatch"
	WrongCompiler Code = "wrong-compiler"
	NoImage       Code = "no-image"
	Refused       Code = "refused"
	Unchecked     Code = "unchecked"
)

// A Position is a line of a file. The zero Position is the command line.
type Position struct {
	File string
	Line int
}

// String returns "file:line", or "" for the command line.
func (p Position) String() string {
	if p.File == "" {
		return ""
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// A Diagnostic is an error or a warning with its notes.
type Diagnostic struct {
	Severity Severity
	Message  string   // Clang's own words, where Clang has a message
	Code     Code     // set on offdrv's own warnings, and on the compiler's that mean the same
	Group    string   // on Clang's warnings, the flag that controls it, without "-W"
	Promoted bool     // a warning that -Werror made an error
	Notes    []string // the cause, and the spelling that would work
	Arg      []string // the words of the argument that it is about, if there is one
	Fixes    []Fix    // each is enough to remove it; the notes say the same for people

	// values are what was put into the message and then into the notes. Code looks
	// at these and never at the text, so that rewording changes no behaviour.
	values    []string
	inMessage int // how many of the values are the message's
}

// Values returns the texts that were put into the message.
func (d *Diagnostic) Values() []string { return d.values[:d.inMessage] }

// Mentions reports whether the diagnostic holds a text of the user's, such as the name of a file or a macro.
func (d *Diagnostic) Mentions(text string) bool {
	holds := func(value string) bool { return strings.Contains(value, text) }
	return slices.ContainsFunc(d.values, holds) || slices.ContainsFunc(d.Arg, holds)
}

func (d *Diagnostic) addValues(values []any) {
	for _, value := range values {
		d.values = append(slices.Clip(d.values), fmt.Sprint(value))
	}
}

// A Fix is a change to a command line.
type Fix struct {
	Remove []string // neighbouring words of the command
	Add    []string // they take the place of those, or else come last
	Last   bool     // the added words come last all the same
}

// Apply returns the words of a command with the change made. It reports false if
// the words to remove are not there, as when a file holds them.
func (f Fix) Apply(words []string) ([]string, bool) {
	for end := len(words); end >= len(f.Remove); end-- {
		if start := end - len(f.Remove); slices.Equal(words[start:end], f.Remove) {
			if f.Last {
				return slices.Concat(words[:start], words[end:], f.Add), true
			}
			return slices.Concat(words[:start], f.Add, words[end:]), true
		}
	}
	return nil, false
}

// Offer adds a fix and returns d.
func (d *Diagnostic) Offer(f Fix) *Diagnostic {
	same := func(other Fix) bool { return slices.Equal(f.Add, other.Add) && slices.Equal(f.Remove, other.Remove) }
	if len(d.Fixes) < maxNotes && !slices.ContainsFunc(d.Fixes, same) {
		d.Fixes = append(slices.Clip(d.Fixes), f)
	}
	return d
}

// maxNotes bounds the notes of a mistake that a file repeats on every line.
const maxNotes = 20

// Notef adds a note and returns d.
func (d *Diagnostic) Notef(format string, a ...any) *Diagnostic {
	if note := fmt.Sprintf(format, a...); len(d.Notes) < maxNotes && !slices.Contains(d.Notes, note) {
		d.Notes = append(slices.Clip(d.Notes), note)
		d.addValues(a)
	}
	return d
}

// IsOwn reports whether d is one of offdrv's own warnings, and not the compiler's.
func (d *Diagnostic) IsOwn() bool { return d.Code != "" && d.Group == "" }

// Text returns the message followed by the flag that controls it.
func (d *Diagnostic) Text() string {
	switch {
	case d.IsOwn():
		return d.Message + " [-Woffdrv-" + string(d.Code) + "]"
	case d.Promoted && d.Group != "":
		return d.Message + " [-Werror,-W" + d.Group + "]"
	case d.Promoted:
		return d.Message + " [-Werror]"
	case d.Group != "":
		return d.Message + " [-W" + d.Group + "]"
	}
	return d.Message
}

// FirstError returns the first error of a list, or nil.
func FirstError(list []Diagnostic) *Diagnostic {
	if i := slices.IndexFunc(list, func(d Diagnostic) bool { return d.Severity == Error }); i >= 0 {
		return &list[i]
	}
	return nil
}

// A Log collects diagnostics. It keeps one of each message, because the same
// option is met again in every job. The zero Log is empty and ready to use.
type Log struct {
	list      []*Diagnostic
	byMessage map[string]*Diagnostic
	failed    bool
}

// Errorf records an error.
func (l *Log) Errorf(format string, a ...any) *Diagnostic {
	l.failed = true
	return l.add(Diagnostic{Severity: Error, Message: fmt.Sprintf(format, a...)}, a)
}

// Warnf records one of Clang's warnings. The group may be empty.
func (l *Log) Warnf(group, format string, a ...any) *Diagnostic {
	return l.add(Diagnostic{Severity: Warning, Group: group, Message: fmt.Sprintf(format, a...)}, a)
}

// Advisef records one of offdrv's own warnings.
func (l *Log) Advisef(code Code, format string, a ...any) *Diagnostic {
	return l.add(Diagnostic{Severity: Warning, Code: code, Message: fmt.Sprintf(format, a...)}, a)
}

func (l *Log) add(d Diagnostic, values []any) *Diagnostic {
	if old := l.byMessage[d.Message]; old != nil && old.Severity == d.Severity {
		return old
	}
	if l.byMessage == nil {
		l.byMessage = map[string]*Diagnostic{}
	}
	d.addValues(values)
	d.inMessage = len(values)
	l.byMessage[d.Message] = &d
	l.list = append(l.list, &d)
	return &d
}

// Failed reports whether an error has been recorded.
func (l *Log) Failed() bool { return l.failed }

// All returns the diagnostics in the order in which they were recorded.
func (l *Log) All() []*Diagnostic { return l.list }

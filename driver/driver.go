// Package driver is offdrv as a library. It has one function for each verb, which
// returns a value and prints nothing.
//
// [Plan] plans a command line. The other verbs take a [Subject], which [Open]
// makes of whatever the user holds. Their answers are the types of package report.
package driver

import (
	"io"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
)

// A Config says how to read a subject. The zero Config reads the machine's files,
// and has no standard input and no environment.
type Config struct {
	// Settings are the defaults. Their Files and Dir serve for all that a subject reads.
	Settings options.Settings
	// Flags are settings as they are typed, such as "--emulate=22". They override what a build recorded.
	Flags []string
	// As is "command", "build", "files" or "list", to settle a doubt.
	As string
	// Build names a build. The subject's words are then a source of it, and flags to add.
	Build string
	// Stdin is what "-" reads.
	Stdin io.Reader
	// Getenv gives the variables that a program's loader would see, such as LD_LIBRARY_PATH.
	Getenv func(name string) string
	// Progress is told now and then how much has been read. Several goroutines may call it.
	Progress func(done string)
}

// A Subject is what the user holds: a command, a build, built files, a list of
// archs or a saved plan. A build streams, so a Subject serves one verb.
type Subject struct {
	held   *subject.Subject
	config input.Config // with the settings among its words as flags
}

// Open identifies what some words name. A file is identified by its content.
func Open(words []string, c Config) (*Subject, error) {
	s, err := subject.Open(words, input.Config(c))
	if err != nil {
		return nil, err
	}
	flags, _ := command.CutSettings(words)
	c.Flags = slices.Concat(c.Flags, flags)
	return &Subject{s, input.Config(c)}, nil
}

// Kind returns "command", "build", "files", "list", "plan" or "dry run".
func (s *Subject) Kind() string { return string(s.held.Kind) }

// Close releases the subject's open file, if it has one.
func (s *Subject) Close() error { return s.held.Close() }

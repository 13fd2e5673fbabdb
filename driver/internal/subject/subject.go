// Package subject decides once what the user gave: a command, a build, built
// files, a list of archs or a saved plan. Each format has a package below this
// one, and a row in formats.go.
package subject

import (
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/database"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Kind is a sort of subject.
type Kind string

// The kinds. The first four are the values of --as.
const (
	Command Kind = "command"
	Build   Kind = "build"
	Files   Kind = "files"
	List    Kind = "list"
	Plan    Kind = "plan"
	DryRun  Kind = "dry run"
)

// A Subject is what the user named. The field of its Kind is set. Another is set
// where the same words can serve in that way too: "a.o b.o" is built files and
// also a link, and a log may hold a dry run.
type Subject struct {
	Kind Kind
	Name string // for messages

	Command *command.Command
	Build   *build.Build
	Files   *files.Set
	List    *list.List
	Saved   *saved.Plan

	// Warnings are about the choice of Command among those of a source.
	Warnings []diag.Diagnostic
	// Variant holds the words that a side of a comparison adds to each command of Build.
	Variant []string

	chosen  *build.Command // the source's command, without the user's flags
	refusal *report.Error  // what to say in place of the kind, if a verb does not take the subject
	missing error
}

// Missing returns an error if a command is more likely the name of a file that does not exist. No verdict may rest on it.
func (s *Subject) Missing() error { return s.missing }

// IsOnlyText reports whether the subject is text in which no command, plan or dry run was found.
func (s *Subject) IsOnlyText() bool { return s.Kind == DryRun && s.refusal != nil }

// Close releases the subject's open file, if it has one.
func (s *Subject) Close() error {
	if s.Build != nil {
		return s.Build.Close()
	}
	return nil
}

// Plan plans a command or a list, or restores a saved plan.
func (s *Subject) Plan(verb string) (*compilers.Result, error) {
	switch {
	case s.Command != nil:
		return s.Command.Plan()
	case s.List != nil:
		return s.List.Plan(), nil
	case s.Kind == Plan:
		return s.Saved.Result()
	}
	return nil, s.Refuse(verb)
}

// describe says what a kind is, and which verbs take it. NAME stands for the subject.
func (k Kind) describe() (is, verbs string) {
	switch k {
	case Build:
		return "a whole build", "try 'offdrv check NAME' or 'offdrv runs-on GPU NAME'; --build=NAME needs a source after it, and gives that source's command"
	case Files:
		return "built files", "try 'offdrv images NAME' or 'offdrv runs-on GPU NAME'"
	case List:
		return "a list of archs", "'offdrv plan', 'runs-on GPU', 'diff' and 'lower --to=SPELLING' take a list"
	case Plan:
		return "a saved plan", "try 'offdrv plan NAME', 'offdrv runs-on GPU NAME' or 'offdrv diff NAME COMMAND'"
	case DryRun:
		return "the dry run of a compiler", "try 'offdrv diff NAME COMMAND'"
	}
	return "a command", "'offdrv plan', 'explain', 'check', 'runs-on GPU' and 'lower' take a command"
}

// Refuse returns the error of a verb that does not take the subject. It names the verbs that do.
func (s *Subject) Refuse(verb string) *report.Error {
	if s.refusal != nil {
		return s.refusal
	}
	is, verbs := s.Kind.describe()
	err := report.Errorf("'%s' is %s, which %s does not take", s.Name, is, verb)
	if s.Kind == Files && s.Files.IsFolder() {
		err.With(database.Missing(filepath.Join(s.Name, database.FileName)).Error())
	}
	return err.With(strings.ReplaceAll(verbs, "NAME", diag.Shell(s.Name)))
}

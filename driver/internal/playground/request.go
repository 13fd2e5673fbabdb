package playground

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A request is a line, read and planned.
type request struct {
	line  Line
	base  driver.Config // the page's machine, with the chosen release as its default
	typed *call.Call    // nil unless the line is one of offdrv's own

	// What the views ask about.
	words  []string
	config driver.Config
	kind   subject.Kind // "" if the words name nothing

	diagnostics []diag.Diagnostic
	isMessage   bool             // the text is prose or an error message, and no command with a mistake
	release     *release.Profile // nil if the line does not tell
	plan        *planner.Plan    // nil unless it has jobs to draw
	drawn       *drawing
	files       *driver.Subject // stays open, so that built files are read once
	build       *heldBuild
	command     *heldCommand // the chosen command of the build, which the fields above then describe
}

const noFilesReason = "the page sees only the one file that you drop or choose; the offdrv program reads any"

type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: notThere{}}
}

// notThere is an error that counts as a file which does not exist, and says why.
type notThere struct{}

func (notThere) Error() string        { return noFilesReason }
func (notThere) Is(target error) bool { return target == fs.ErrNotExist }

func (p *Page) read(line Line) *request {
	r := &request{line: line, base: driver.Config{Progress: p.Progress}}
	// As a default, the chosen release gives way to whatever the line says.
	r.base.Settings = options.Settings{Emulate: line.Release, Files: cmp.Or[fs.FS](p.Files, noFiles{})}
	r.config = r.base
	err := r.divide()
	if err == nil && len(r.words) > 0 {
		err = r.open()
	}
	if err != nil {
		failure, _ := errors.AsType[*report.Error](err)
		r.diagnostics, r.isMessage = call.Failure(err).Diagnostics, failure != nil && failure.NoSubject
	}
	if r.isMessage && r.line.File == "" {
		r.remarkf("in this page, you can drop the package or the library, or paste the whole log")
	}
	if i := slices.IndexFunc(r.words, isVariable); i >= 0 && r.typed != nil {
		r.remarkf("the page expands nothing, so %s is planned as it is written", r.words[i])
	}
	if diag.FirstError(r.diagnostics) != nil && slices.ContainsFunc(strings.Fields(line.Cmd), namesArgumentFile) {
		r.remarkf(noFilesReason)
	}
	if chosen := release.Lookup(line.Release); chosen != nil && r.release != nil && chosen != r.release {
		r.remarkf("the line asks for %s, so the choice of %s does not count", r.release.Title(), chosen.Title())
	}
	return r
}

func isVariable(word string) bool { return strings.HasPrefix(word, "$") }

func namesArgumentFile(word string) bool {
	return spell.HasPrefix(word, "@", "--offload-options", "--config")
}

func (r *request) remarkf(format string, a ...any) {
	r.diagnostics = append(r.diagnostics, diag.Diagnostic{Severity: diag.Note, Message: fmt.Sprintf(format, a...)})
}

func (r *request) isEmpty() bool {
	return r.typed == nil && len(r.words) == 0 && len(r.diagnostics) == 0
}

// isTypingMistake reports whether the line may be a command that is still being typed.
func (r *request) isTypingMistake() bool {
	return diag.FirstError(r.diagnostics) != nil && !r.isMessage && r.line.File == "" && r.build == nil && r.kind != subject.List
}

// typedFlags returns the flags of the line's verb, if the line is offdrv's own and has that verb.
func typedFlags[T any](r *request) (flags T, ok bool) {
	if r.typed == nil {
		return flags, false
	}
	if typed, ok := r.typed.Verb.(*T); ok {
		return *typed, true
	}
	return flags, false
}

func is[T any](r *request) bool {
	_, ok := typedFlags[T](r)
	return ok
}

// divide finds the words that name the subject, and the verb if the line has one.
func (r *request) divide() (err error) {
	if r.line.File != "" {
		r.words = []string{r.line.File}
		return nil
	}
	if r.typed, r.words, err = readText(r.line.Cmd); r.typed == nil {
		return err
	}
	r.words, r.config = r.typed.Subject(r.base)
	if is[call.Diff](r) && len(r.typed.Words) >= 2 {
		r.takeSecondSide()
	}
	return nil
}

// takeSecondSide makes the second side of a comparison the subject, if it is a command.
func (r *request) takeSecondSide() {
	words := r.typed.Words
	if sides, err := subject.OpenSides([2]string(words), words[2:], input.Config(r.config)); err == nil && sides[1].Kind == subject.Command {
		r.takeCommand(sides[1].Command)
	}
}

func (r *request) takeCommand(c *command.Command) {
	r.words, r.config = c.Words, driver.Config{Settings: c.Settings, Flags: c.Flags, As: string(subject.Command)}
}

// open identifies the subject, and reads as much of it as every view needs.
func (r *request) open() error {
	s, err := driver.Open(r.words, r.config)
	if err != nil {
		return err
	}
	if r.kind = subject.Kind(s.Kind()); r.kind == subject.Files && r.line.File != "" {
		r.files = s
		return nil
	}
	defer s.Close()
	if r.kind == subject.Build && !is[call.Plan](r) && !is[call.Explain](r) && !is[call.Lower](r) {
		return r.readBuild()
	}
	result, err := s.Plan()
	switch {
	case err == nil && (r.kind != subject.Files || !is[call.RunsOn](r) && !is[call.Images](r)):
		r.takePlan(result)
	case r.kind == subject.Build && is[call.Lower](r):
		return r.readBuild()
	case r.kind != subject.Files:
		r.kind = ""
		return err
	}
	return nil
}

func (r *request) takePlan(result *driver.Result) {
	r.diagnostics = result.Diagnostics
	if r.kind == subject.List {
		return
	}
	if r.kind != subject.Plan {
		r.kind = subject.Command
	}
	if r.release = result.Release; !result.Refused() {
		r.plan = result.Plan
	}
}

// ask answers a verb about the subject. Any words go before it, as the GPUs of runs-on do.
func (r *request) ask(flags any, first ...string) *call.Answer {
	return (&call.Call{Verb: flags, Words: slices.Concat(first, r.words)}).Answer(r.config)
}

func (r *request) drawing() *drawing {
	if r.drawn == nil {
		r.drawn = newDrawing(r.plan)
	}
	return r.drawn
}

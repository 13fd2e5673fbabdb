package playground

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// A Build is a log or a database: what failed, what check finds, and the commands to choose from.
type Build struct {
	Failures []Failure `json:"failures,omitempty"`
	Commands []Command `json:"commands,omitempty"`
	Cut      string    `json:"cut,omitempty"` // says that the commands are not all there
}

// A Failure is an error that a log shows, with its cause and its fixes.
type Failure struct {
	Place   string   `json:"place"`
	Message string   `json:"message"`
	Cause   string   `json:"cause"`
	Fixes   []string `json:"fixes,omitempty"`
	Command string   `json:"command,omitempty"` // the Value of the command that failed
}

// A Command is a command for GPU code.
type Command struct {
	Choice        // its Text is the source
	Place  string `json:"place,omitempty"`
	Words  string `json:"words"`
	Failed bool   `json:"failed,omitempty"`
}

// A heldBuild is all that the page keeps of a build.
type heldBuild struct {
	check    *call.Answer
	failures []report.Failure
	commands []*heldCommand
	leftOut  int
}

type heldCommand struct {
	number string
	file   report.File
	line   *command.Command
	failed bool
}

// readBuild checks the build, and lists its commands.
func (r *request) readBuild() error {
	flags, ok := typedFlags[call.Check](r)
	if !ok {
		flags.Format = "text"
	}
	b := &heldBuild{check: r.ask(&flags)}
	audit, ok := b.check.Value.(*report.Audit)
	if !ok {
		r.kind, r.isMessage, r.diagnostics = "", true, b.check.Diagnostics
		return nil
	}
	// The page lays the failures out itself, so the text leaves them out.
	b.failures, audit.Failures = audit.Failures, nil
	r.build = b
	s, err := subject.Open(r.words, input.Config(r.config))
	if err != nil {
		return err
	}
	defer s.Close()
	for e := range s.Build.Entries() {
		if c := s.Build.Command(e); c.Compiles() && c.ForGPU() {
			b.add(c, e.Number)
		}
	}
	return nil
}

func (b *heldBuild) add(c *build.Command, number int) {
	failed := slices.ContainsFunc(b.failures, func(f report.Failure) bool { return f.CommandLine != 0 && f.CommandLine == c.File.Line })
	if len(b.commands) >= maxCommands && !failed {
		b.leftOut++
		return
	}
	b.commands = append(b.commands, &heldCommand{strconv.Itoa(number), c.File, c.Line(), failed})
}

// choose returns the request for one command of a build, or else r itself.
func (r *request) choose(number string) *request {
	if r.build == nil {
		return r
	}
	i := slices.IndexFunc(r.build.commands, func(c *heldCommand) bool { return c.number == number })
	if i < 0 {
		return r
	}
	one := &request{line: r.line, base: r.base, build: r.build, command: r.build.commands[i]}
	one.takeCommand(one.command.line)
	if err := one.open(); err != nil {
		one.diagnostics = call.Failure(err).Diagnostics
	}
	return one
}

func (r *request) showCommands(_ Question, a *Answer) {
	b := new(Build)
	for _, c := range r.build.commands {
		b.Commands = append(b.Commands, Command{
			Choice: Choice{Value: c.number, Text: clip(cmp.Or(c.file.Name, "a command"), maxName), Chosen: c == r.command},
			Place:  linePlace(c.file.Line), Words: clip(diag.Shell(c.line.Words...), maxName), Failed: c.failed,
		})
	}
	if r.build.leftOut > 0 {
		b.Cut = "The page leaves out " + label.Count(r.build.leftOut, "more command") + ", though it checked them all."
	}
	failures, _ := first(r.build.failures, maxMessages)
	for _, f := range failures {
		shown := Failure{Place: linePlace(f.Line), Message: clip(f.Message, maxSentence), Cause: clip(f.Cause, maxSentence), Fixes: sentences(f.Fixes)}
		if i := slices.IndexFunc(r.build.commands, func(c *heldCommand) bool { return c.failed && c.file.Line == f.CommandLine }); i >= 0 {
			shown.Command = r.build.commands[i].number
		}
		b.Failures = append(b.Failures, shown)
	}
	a.Build, a.Report = b, r.report(r.build.check)
}

func linePlace(line int) string {
	if line == 0 {
		return ""
	}
	return "line " + strconv.Itoa(line)
}

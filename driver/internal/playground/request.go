package playground

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// A request is a line of the command box, read and planned.
type request struct {
	chosen   string // the release beside the box
	call     *call.Call
	settings []string // they go before each command
	command  []string
	gpu      string   // what runs-on asks about
	sides    []string // the words of diff, whose second side is the command

	diagnostics []diag.Diagnostic
	remarks     []diag.Diagnostic // the page's own
	release     *release.Profile  // nil if the line is too broken to tell
	plan        *planner.Plan     // nil if the command is refused
	output      *Report           // of a verb that plans nothing
}

func (r *request) answered() bool { return r.plan != nil || r.output != nil }

func read(line Line) *request {
	r := &request{chosen: line.Release}
	if line.Release != "" {
		r.settings = []string{"--emulate=" + line.Release}
	}
	switch err := r.divide(line.Cmd); {
	case err != nil:
		r.diagnostics = failure(err)
	case is[call.GPUs](r):
		r.listGPUs()
	case len(r.command) == 0:
		r.remarkf("type a command, or try one of the examples")
	default:
		r.planCommand()
	}
	if i := slices.IndexFunc(r.command, isVariable); i >= 0 {
		r.remarkf("the page expands nothing, so %s is planned as it is written", r.command[i])
	}
	if chosen := release.Lookup(line.Release); chosen != nil && r.release != nil && chosen != r.release {
		r.remarkf("the line asks for %s, so the choice of %s does not count", r.release.Title(), chosen.Title())
	}
	return r
}

func isVariable(word string) bool {
	return strings.HasPrefix(word, "$") && !strings.HasSuffix(word, "\n")
}

func (r *request) remarkf(format string, a ...any) {
	r.remarks = append(r.remarks, diag.Diagnostic{Severity: remark, Message: fmt.Sprintf(format, a...)})
}

// is reports whether the request's verb has the flags T.
func is[T any](r *request) bool {
	_, ok := r.call.Verb.(*T)
	return ok
}

// divide finds the verb, what it asks, and the command that it asks about.
func (r *request) divide(text string) (err error) {
	if r.call, err = callOf(text); err != nil {
		return err
	}
	r.settings, r.command = append(r.settings, r.call.Settings...), r.call.Words
	switch r.call.Verb.(type) {
	case nil:
		return errors.New("the page has no help or version of its own; type a compiler's command, or open the tutorial")
	case *call.Plan, *call.Explain, *call.Lower, *call.Run, *call.GPUs:
		return nil
	case *call.RunsOn:
		return r.takeGPU()
	case *call.Diff:
		return r.takeSides()
	}
	return errors.New("this verb works on files or a shell, which a page does not have; the offdrv program does it")
}

func (r *request) takeGPU() error {
	if len(r.command) < 2 {
		return errors.New("runs-on needs a GPU and a command")
	}
	r.gpu, r.command = r.command[0], r.command[1:]
	if r.command[0] == "--" {
		r.command = r.command[1:]
	}
	return nil
}

func (r *request) takeSides() error {
	if len(r.command) < 2 {
		return errors.New("diff needs two sides")
	}
	r.sides = r.command
	sides, err := subject.OpenSides([2]string(r.sides), r.sides[2:], input.Config(machine))
	if err == nil && sides[1].Command == nil {
		err = sides[1].Refuse("the page")
	}
	if err == nil {
		r.command = sides[1].Command.Words
	}
	return err
}

// ask answers a verb for some words, under the request's settings.
func (r *request) ask(verb any, words ...string) *call.Answer {
	return (&call.Call{Verb: verb, Settings: r.settings, Words: words}).Answer(machine)
}

func (r *request) listGPUs() {
	a := r.ask(r.call.Verb, r.command...)
	if r.diagnostics = a.Diagnostics; a.Status == report.Yes {
		r.output = (&Report{Title: "offdrv gpus"}).print(func(w *bufio.Writer) { a.Write(w, false) })
	}
}

// format returns what the line asks plan to write, or "" for the summary.
func (r *request) format() string {
	if flags, ok := r.call.Verb.(*call.Plan); ok && flags.Format != "text" && flags.Format != "" {
		return flags.Format
	}
	return render.AskedListing(r.plan)
}

// only returns the text that explain's options must contain.
func (r *request) only() string {
	if flags, ok := r.call.Verb.(*call.Explain); ok {
		return flags.Only
	}
	return ""
}

// view returns the view that shows what the verb prints.
func (r *request) view() string {
	switch {
	case is[call.Explain](r):
		return optionsView
	case is[call.Diff](r):
		return compareView
	case is[call.RunsOn](r):
		return runsOnView
	case is[call.Lower](r) || r.format() != "":
		return listingView
	}
	return detailsView
}

// planCommand plans the command. The plan stays nil if it is refused.
func (r *request) planCommand() {
	flags := call.Plan{Format: "json"}
	if typed, ok := r.call.Verb.(*call.Plan); ok {
		flags = *typed
		flags.Format = "json"
	}
	a := r.ask(&flags, r.command...)
	r.diagnostics = a.Diagnostics
	if result, ok := a.Value.(*driver.Result); ok {
		if r.release = result.Release; !result.Refused() {
			r.plan = result.Plan
		}
	}
}

// machine is what a page has: no environment, no GPU and no file.
var machine = driver.Config{Settings: options.Settings{Dir: ".", Files: noFiles{}}}

var errNoFiles = errors.New("a page cannot read files; the offdrv program can")

type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errNoFiles}
}

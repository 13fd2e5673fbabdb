package playground

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/assume"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/gpus"
	"github.com/offdrv/offdrv/driver/internal/verb"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// A request is a line of the command box, read and planned.
type request struct {
	chosen   string // the release beside the box
	verb     string
	flags    map[string]string // the verb's own
	settings []string          // they go before each command
	command  []string
	gpu      string   // what runs-on asks about
	other    []string // the first side of diff, whose second is the command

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
	case r.verb == "gpus":
		r.listGPUs()
	case len(r.command) == 0:
		r.remarkf("type a command, or try one of the examples")
	default:
		r.plan, r.release, r.diagnostics = plan(r.settings, r.command)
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

// divide finds the verb, what it asks, and the command that it asks about.
func (r *request) divide(text string) error {
	call, err := callOf(text)
	r.settings, r.command, r.verb = append(r.settings, call.Settings...), call.Tail, "plan"
	switch {
	case err != nil || call.Head == nil:
		return err
	case call.Build != "":
		return errNoFiles
	}
	if slices.ContainsFunc(call.Head, func(word string) bool { return word == "--help" || word == "-h" || word == "--version" }) {
		return errors.New("the page has no help or version of its own; type a compiler's command, or open the tutorial")
	}
	r.verb = call.Head[0]
	if err := r.takeFlags(call.Head[1:]); err != nil {
		return err
	}
	switch r.verb {
	case "plan", "explain", "lower", "run", "gpus":
		return nil
	case "runs-on":
		return r.takeGPU()
	case "diff":
		return r.takeSides()
	}
	return fmt.Errorf("'%s' works on files or a shell, which a page does not have; the offdrv program does it", r.verb)
}

// takeFlags reads a verb's own words. Its flags all take a value.
func (r *request) takeFlags(own []string) error {
	r.flags = map[string]string{}
	for i := 0; i < len(own); i++ {
		name, value, joined := strings.Cut(own[i], "=")
		switch {
		case !strings.HasPrefix(name, "--"):
			r.command = append(r.command, own[i])
		case joined:
			r.flags[name] = value
		case i+1 == len(own):
			return fmt.Errorf("%s needs a value", name)
		default:
			i++
			r.flags[name] = own[i]
		}
	}
	if format, ok := r.flags["--format"]; ok && !slices.Contains([]string{"text", "json", "dot", "mermaid"}, format) {
		return fmt.Errorf("unknown format '%s'", format)
	}
	return nil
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

func (r *request) takeSides() (err error) {
	if len(r.command) < 2 {
		return errors.New("diff needs two sides")
	}
	sides, shared := r.command[:2], r.command[2:]
	if r.other, err = sideWords(sides[0], shared); err == nil {
		r.command, err = sideWords(sides[1], shared)
	}
	return err
}

func sideWords(side string, shared []string) ([]string, error) {
	words, err := diff.SplitSide(side)
	return diff.WithShared(words, shared), err
}

func (r *request) listGPUs() {
	list, err := gpus.Select(strings.Join(r.command, " "))
	if err == nil && len(list) == 0 {
		err = fmt.Errorf("no GPU matches '%s'", strings.Join(r.command, " "))
	}
	if err != nil {
		r.diagnostics = failure(err)
		return
	}
	r.output = (&Report{Title: "offdrv gpus"}).print(func(w *bufio.Writer) { gpus.Text(w, list, false) })
}

// view returns the view that shows what the verb prints.
func (r *request) view() string {
	_, asksForListing := verb.AskedListing(r.flags["--format"], r.plan)
	switch {
	case r.verb == "explain":
		return optionsView
	case r.verb == "diff":
		return compareView
	case r.verb == "runs-on":
		return runsOnView
	case r.verb == "lower" || asksForListing || r.flags["--format"] == "json":
		return listingView
	}
	return detailsView
}

// plan plans a command. The plan is nil if it is refused.
func plan(settings, command []string) (*planner.Plan, *release.Profile, []diag.Diagnostic) {
	result, err := assume.Plan(slices.Concat(settings, command), machine)
	switch {
	case err != nil:
		return nil, nil, failure(err)
	case result.Refused():
		return nil, result.Release, result.Diagnostics
	}
	return result.Plan, result.Release, result.Diagnostics
}

// machine is what a page has: no environment, no GPU and no file.
var machine = options.Settings{Dir: ".", Files: noFiles{}}

var errNoFiles = errors.New("a page cannot read files; the offdrv program can")

type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errNoFiles}
}

// Package planner turns a command into the jobs that Clang would run.
//
// It works in two steps, as Clang does. It builds a graph of actions, which say
// what must happen to each input. Then it binds the actions to tools, which
// folds several into one job, names the files, and writes each command line.
package planner

import (
	"iter"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/internal/clang/graph"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A Plan is what a command would do.
type Plan struct {
	*options.Command
	Actions  []*Action // the actions that make the results; the others are their inputs
	Bindings []*Binding
	Jobs     []*Job // in the order in which they run
}

// An Action is a node of the action graph that -ccc-print-phases shows. It
// has a Kind, which Kind.Name spells for a release; the Type of its result; the
// Target that it works for; and the actions that are its Inputs.
type Action = graph.Action

// A File is an input or output of a job. It has a Name, which is "-" for standard
// output; a Type; the Target that it was built for; and the Arg that named it, if any.
type File = job.File

// A Word is one word of a job's command line. It has its Text, and in From the
// arguments behind it; a default has none.
type Word = job.Word

// A Binding is a tool with its files, as -ccc-print-bindings shows it. It
// stands for one job, or now and then for a few.
type Binding struct {
	Triple  options.Triple
	Tool    string
	Inputs  []File
	Outputs []File
}

// A Step is the part that a job plays in its pipeline.
type Step string

// The steps.
const (
	Preprocess Step = "preprocess" // source to preprocessed source, or to a list of dependencies
	Check      Step = "check"      // source to nothing: -fsyntax-only
	Compile    Step = "compile"    // source to IR, assembly or an object
	Generate   Step = "generate"   // IR to assembly, an object or optimised IR
	Assemble   Step = "assemble"   // assembly or PTX to an object
	Link       Step = "link"       // objects to a program, a library or a device image
	FatBinary  Step = "fatbin"     // every device's code to the file that the host embeds
	Package    Step = "package"    // device code that is still to be linked, to one file
	Bundle     Step = "bundle"     // the outputs of several targets to one file
	Unbundle   Step = "unbundle"   // one file to a file a target
	Archive    Step = "archive"    // objects to a static library
)

// A Job is one run of one program.
type Job struct {
	ID      int // its place in Plan.Jobs
	Step    Step
	Target  options.Target
	Source  string // the input that it descends from, or "" if it takes the work of several
	Inputs  []File // linker options among them have an Arg and no Name
	Outputs []File
	Needs   []int // the jobs that make its inputs

	line job.Line
}

// Tool returns the name of the program that the job runs.
func (j *Job) Tool() string { return j.line.Program }

// Words yields the program's arguments.
func (j *Job) Words() iter.Seq[Word] { return j.line.Words() }

// Argv returns the program's name and its arguments.
func (j *Job) Argv() []string {
	argv := []string{j.Tool()}
	for word := range j.Words() {
		argv = append(argv, word.Text)
	}
	return argv
}

// New plans a command. What Clang would refuse goes to the log, and the plan is
// then incomplete.
func New(c *options.Command, log *diag.Log) *Plan {
	if foreseeJobs(c) > maxJobs {
		refuseTooManyJobs(log)
		return &Plan{Command: c}
	}
	s := &job.Session{Command: c, Log: log}
	plan := build(s)
	if !log.Failed() {
		accountForArgs(s, plan)
	}
	if s.Globals.Has("-fdriver-only") {
		plan.Jobs = nil // Clang checks the command, and runs nothing
	}
	return plan
}

func build(s *job.Session) *Plan {
	s.FindLastPhase()
	claimSteering(s)
	plan := &Plan{Command: s.Command, Actions: graph.Build(s)}
	if !s.Log.Failed() {
		newBinder(s, plan).bindResults()
	}
	return plan
}

// Package planner defines a plan: the jobs that a compiler would run, their files
// and images, and the record of what became of each option.
//
// Most programs only read a [Plan], and ask [AccountOf] about its options. The
// [Builder] and the [Record] are for the planner of each compiler.
package planner

import (
	"iter"
	"slices"

	"github.com/offdrv/offdrv/options"
)

// A Plan is what a command would do.
type Plan struct {
	*options.Command
	Compiler Compiler // answers what differs between compilers, such as how to spell a fix

	Jobs []*Job // in the order in which they run

	Images []Image // the GPU code that the results hold
	// NoDeviceLink is set if the images need a device link that this compiler will never give them.
	NoDeviceLink *Fault
	// ToolFails is set if the driver accepts the command, and a tool that it runs will not.
	ToolFails *Fault
	// Assumes lists what must hold on the build machine for the images to be built, where
	// the command cannot show it. Each is a clause that can follow "this assumes that".
	Assumes []string
	// Undecided is set only in a plan that was restored from JSON or made of a list. It says what is left open
	// about its GPU code. With UnknownTargets, the first of those makes Images only a guess.
	Undecided      []string
	UnknownTargets bool

	// Own is what a compiler keeps for its own later use. No other package looks into it.
	Own any

	record *Record
}

// A Fault is a reason why a build gives no usable code.
type Fault struct {
	Why string // a whole clause, such as "the build fails, since CUDA 13.0's ptxas does not know sm_70"
	Fix string // what to change
}

// Runs reports whether any job has one of the steps.
func (p *Plan) Runs(steps ...Step) bool {
	return slices.ContainsFunc(p.Jobs, func(j *Job) bool { return slices.Contains(steps, j.Step) })
}

// OnlyPTX reports whether a target is asked for as PTX, and gets no other code.
func (p *Plan) OnlyPTX(t options.Target) bool {
	return slices.Contains(p.EmbedPTX, t) && !slices.ContainsFunc(p.Images, func(i Image) bool { return i.Target == t && i.Kind != PTX })
}

// Unread returns the objects and libraries, named as files, that the command
// links. They may hold images that the plan does not know of.
func (p *Plan) Unread() []string {
	if !p.Runs(Link, Archive) {
		return nil
	}
	var names []string
	seen := map[string]bool{}
	for _, j := range p.Jobs {
		for _, f := range j.Inputs {
			if f.IsUsers() && f.Type == options.Object && !seen[f.Name] {
				names, seen[f.Name] = append(names, f.Name), true
			}
		}
	}
	return names
}

// A Step is the part that a job plays in its pipeline.
type Step string

// The steps that compilers share. Each may add its own.
const (
	Preprocess Step = "preprocess"
	Check      Step = "check"
	Compile    Step = "compile"
	Generate   Step = "generate"
	Assemble   Step = "assemble"
	Link       Step = "link"
	FatBinary  Step = "fatbin"
	Package    Step = "package"
	Bundle     Step = "bundle"
	Unbundle   Step = "unbundle"
	Archive    Step = "archive"
)

// Gathers reports whether the step joins the files of several targets, or parts them.
func (s Step) Gathers() bool { return s == Package || s == FatBinary || s == Bundle || s == Unbundle }

// Devices names the target of a job that gathers the work of several.
const Devices = "devices"

// A Job is one run of one program.
type Job struct {
	ID      int // its place in Plan.Jobs
	Step    Step
	Target  options.Target
	Source  string // the input that it descends from, or "" if it takes the work of several
	Inputs  []File // linker options among them have an Arg and no Name
	Outputs []File
	Needs   []int // the jobs that make its inputs

	// LinksDevices says that it links the device code in its inputs, as a device
	// link does, and a host link that runs those itself.
	LinksDevices bool

	line Line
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

// Serves reports whether a job works for a target, alone or among others.
func Serves(j *Job, t options.Target) bool {
	if !j.Target.Device || !t.Device {
		return j.Target.Device == t.Device
	}
	joins := j.Step.Gathers() && j.Step != Unbundle
	return j.Target == t || j.Target.IsWholeTriple() && (joins || j.Target.Triple == t.Triple)
}

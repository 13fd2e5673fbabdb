// Package planner turns a command into the jobs that its compiler would run.
//
// Each compiler has a planner of its own. All make the same [Plan], so that a
// view need not ask which it was; what differs is asked of the [Compiler].
package planner

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/action"
	"github.com/offdrv/offdrv/planner/internal/clang"
	"github.com/offdrv/offdrv/planner/internal/gcc"
	"github.com/offdrv/offdrv/planner/internal/nvcc"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// A Plan is what a command would do. It embeds the Command, and has the Jobs in
// the order in which they run and the Images that its results hold. Clang's
// plans also have the Actions that make the results, and Bindings.
type Plan = plan.Plan

// A Job is one run of one program. It has an ID, which is its place in the plan;
// a Step and a Target; the Source that it descends from, or "" if there are
// several; its Inputs and Outputs; and in Needs the jobs that make its inputs.
// Tool returns the program's name, Words its arguments, and Argv both as strings.
type Job = plan.Job

// An Action is a node of the action graph that -ccc-print-phases shows. It
// has a Kind, which Kind.Name spells for a release; the Type of its result; the
// Target that it works for; and the actions that are its Inputs.
type Action = action.Action

// A File is an input or output of a job. It has a Name, which is "-" for standard
// output; a Type; the Target that it was built for; and the Arg that named it, if
// any. It is Temporary if it is removed when the command ends.
type File = plan.File

// A Word is one word of a job's command line. It has its Text, and in From the
// arguments behind it; a default has none.
type Word = plan.Word

// A Binding is a Tool with its Triple, Inputs and Outputs, as -ccc-print-bindings
// shows it. It stands for one job, or now and then for a few.
type Binding = plan.Binding

// A Step is the part that a job plays in its pipeline.
type Step = plan.Step

// The steps.
const (
	Preprocess = plan.Preprocess // source to preprocessed source, or to a list of dependencies
	Check      = plan.Check      // source to nothing: -fsyntax-only
	Compile    = plan.Compile    // source to IR, assembly or an object
	Generate   = plan.Generate   // IR to assembly, an object or optimised IR
	Assemble   = plan.Assemble   // assembly or PTX to an object
	Link       = plan.Link       // objects to a program, a library or a device image
	FatBinary  = plan.FatBinary  // every device's code to the file that the host embeds
	Package    = plan.Package    // device code that is still to be linked, to one file
	Bundle     = plan.Bundle     // the outputs of several targets to one file
	Unbundle   = plan.Unbundle   // one file to a file a target
	Archive    = plan.Archive    // objects to a static library
)

// An Image is the code of one Kind for one GPU Target. Source is the input whose
// fat binary holds it, or "" if it is linked from several. NeedsLink says that no
// GPU can load it before a device link.
type Image = plan.Image

// An ImageKind is the form of an image's code.
type ImageKind = plan.ImageKind

// The kinds of image.
const (
	Code    = plan.Code    // machine code
	PTX     = plan.PTX     // which NVIDIA's driver compiles at load time
	Bitcode = plan.Bitcode // LLVM IR
	LTO     = plan.LTO     // nvcc's or GCC's own IR
	SPIRV   = plan.SPIRV
)

// A Linkage says how the device code of separate commands meets in a link.
type Linkage = plan.Linkage

// An Outcome is what became of an option for one target.
type Outcome = plan.Outcome

// The outcomes. An option is Applied or Partly exactly when taking it away changes
// the target's jobs, except that it is Overridden if a tool is handed a later one too and keeps that.
const (
	Applied    = plan.Applied
	Partly     = plan.Partly     // it misses a job that it is meant for, or most of it is undone
	Overridden = plan.Overridden // another option undoes it
	Dropped    = plan.Dropped    // it is meant for the target, but is lost
	NoEffect   = plan.NoEffect   // it repeats what holds, or the target has no use for it
	Elsewhere  = plan.Elsewhere  // it is not for this target
)

// An Effect is an Outcome with its causes: the option that it is overridden By or
// repeats, Why, any Fixes, and in Uses the Words that it became in each Job.
type Effect = plan.Effect

// An Account says what became of each option of a plan: Of returns the Effect for
// one target. It is not safe for concurrent use.
type Account = plan.Account

// AccountOf returns the account of a plan that was not refused.
func AccountOf(p *Plan) *Account { return plan.NewAccount(p, CompilerOf(p.Command)) }

// A Compiler answers what differs between compilers, such as how to spell a fix.
// It may gain methods, so it is not for other packages to implement.
type Compiler = plan.Compiler

var compilers = [...]Compiler{release.Clang: clang.Compiler{}, release.NVCC: nvcc.Compiler{}, release.GCC: gcc.Compiler{}}

// CompilerOf returns the compiler that a command is for.
func CompilerOf(c *options.Command) Compiler { return compilers[c.Release.Family] }

// New plans a command. What the compiler would refuse goes to the log, and the
// plan is then incomplete.
func New(c *options.Command, log *diag.Log) *Plan {
	b := plan.NewBuilder(c, log)
	CompilerOf(c).Plan(b)
	return b.Plan
}

package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/offdrv/offdrv/driver/internal/verb"
)

// grammar is the part of the command line that kong reads, and the source of
// the help. Compiler arguments never reach kong, which would take -### apart.
type grammar struct {
	Plan       planCmd       `cmd:"" help:"Show the targets and the job graph. This is what offdrv does with no verb."`
	Explain    explainCmd    `cmd:"" help:"Say where each target came from and where each option went."`
	Diff       diffCmd       `cmd:"" help:"Show what differs between two plans: command lines, saved plans, logs or builds."`
	Check      checkCmd      `cmd:"" help:"Audit a compile_commands.json for offload mistakes."`
	RunsOn     runsOnCmd     `cmd:"" help:"Say which image a GPU would load, or what to change."`
	Images     imagesCmd     `cmd:"" help:"List the GPU images in objects, libraries and programs."`
	GPUs       gpusCmd       `cmd:"" name:"gpus" help:"List the GPUs, and the compilers that know them."`
	Lower      lowerCmd      `cmd:"" help:"Print the same request in the compiler's own options."`
	Run        runCmd        `cmd:"" help:"Lower the arguments, then become the real compiler."`
	Completion completionCmd `cmd:"" help:"Print a completion script for bash, zsh or fish."`

	// These three are declared for the help alone; the option model reads them.
	Emulate     string `placeholder:"RELEASE" group:"Settings" help:"The release to emulate, as in 22, rocm-6.4, nvcc-12.9 or gcc-14: ${releases} ($$OFFDRV_EMULATE)."`
	CUDAVersion string `name:"cuda-version" placeholder:"X.Y" group:"Settings" help:"The CUDA toolkit to check archs against; it also picks nvcc's release ($$OFFDRV_CUDA_VERSION)."`
	Native      string `placeholder:"IDS" group:"Settings" help:"The GPUs that 'native' stands for ($$OFFDRV_NATIVE)."`

	Version kong.VersionFlag `help:"Show offdrv's version."`
}

// A tail is the words after a verb's own flags. They reach its Run method untouched.
type tail []string

func dispatch(e *env, args []string) error {
	if len(args) == 0 {
		_, err := e.stdout.WriteString(shortHelp)
		return err
	}
	call, err := verb.Read(args)
	e.settingFlags, e.build = call.Settings, call.Build
	switch {
	case err != nil:
		return err
	case call.Head == nil:
		return planCmd{}.Run(e, call.Tail)
	case len(call.Head) == 1 && call.Head[0] == "run":
		// It stands before every compile of a build, and kong would double its cost.
		return runCmd{}.Run(e, call.Tail)
	}
	return runKong(e, call.Head, call.Tail)
}

// grammarFor leaves out the verbs that a line does not name, since kong's
// start-up grows with each verb and flag. Completion reads them all.
func grammarFor(head []string) any {
	fields := slices.Collect(reflect.TypeFor[grammar]().Fields())
	isNamed := func(f reflect.StructField) bool {
		return len(head) > 0 && strings.EqualFold(f.Name, strings.ReplaceAll(head[0], "-", ""))
	}
	isVerb := func(f reflect.StructField) bool { return strings.HasPrefix(string(f.Tag), "cmd:") }
	if i := slices.IndexFunc(fields, isNamed); i < 0 || !isVerb(fields[i]) || fields[i].Type == reflect.TypeFor[completionCmd]() {
		return new(grammar)
	}
	return reflect.New(reflect.StructOf(slices.DeleteFunc(fields, func(f reflect.StructField) bool { return isVerb(f) && !isNamed(f) }))).Interface()
}

func runKong(e *env, head []string, rest tail) error {
	// After the help or the version, kong calls its exit function and then goes on.
	done := false
	parser, err := kong.New(grammarFor(head), kong.Name("offdrv"), kong.Description(description),
		kong.Vars{"version": version(), "releases": releaseRange()},
		kong.Writers(e.stdout, e.stderr), kong.Exit(func(int) { done = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if err != nil {
		return err
	}
	context, err := parser.Parse(head)
	if done {
		return nil
	}
	if err != nil {
		return err
	}
	return context.Run(e, rest)
}

package call

import (
	"cmp"
	"io"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/offdrv/offdrv/driver"
)

// A verb is a row of the one table that the parser, the help, the completion and the page all read.
type verb struct {
	name  string
	flags func() any // a struct for kong; most have an answer method
	place flagPlace
	help  string
}

// verbs stand in the order of the help. The first is the default.
var verbs = [...]verb{
	{"plan", flagsOf[Plan], beforeSubject, "Show the targets and the job graph. This is what offdrv does with no verb."},
	{"explain", flagsOf[Explain], beforeSubject, "Say where each target came from and where each option went."},
	{"diff", flagsOf[Diff], beforeSides, "Show what differs between two commands, builds, built files, lists of archs or saved plans."},
	{"check", flagsOf[Check], anywhere, "Find the offload mistakes in a build folder, a database or a log."},
	{"runs-on", flagsOf[RunsOn], amongArguments, "Say whether a GPU runs a command's result, a build, a package or a program."},
	{"cover", flagsOf[Cover], anywhere, "Choose the fewest archs that serve some GPUs, in every build system's spelling."},
	{"images", flagsOf[Images], anywhere, "List the GPU images in built files, folders and packages."},
	{"gpus", flagsOf[GPUs], anywhere, "List the GPUs, and the compilers that know them."},
	{"lower", flagsOf[Lower], beforeSubject, "Print the same request in the compiler's own options, or in another's."},
	{"run", flagsOf[Run], beforeSubject, "Lower the arguments, then become the real compiler."},
	{"completion", flagsOf[Completion], anywhere, "Print a completion script for bash, zsh or fish."},
}

func flagsOf[T any]() any { return new(T) }

// A flagPlace says where a verb's own flags may stand. With --build the compiler's
// arguments are in the build, so they may always stand among the rest.
type flagPlace uint8

const (
	beforeSubject  flagPlace = iota // the first other word starts the subject
	beforeSides                     // likewise, and a setting there is a side
	amongArguments                  // anywhere, though the other words may be a compiler's
	anywhere                        // and an unknown flag before the subject is a mistake
)

func verbNamed(name string) *verb {
	if i := slices.IndexFunc(verbs[:], func(v verb) bool { return v.name == name }); i >= 0 {
		return &verbs[i]
	}
	return nil
}

// IsVerb reports whether a word is one of the verbs.
func IsVerb(word string) bool { return verbNamed(word) != nil }

// TakesCommand reports whether compiler arguments may follow a verb.
func TakesCommand(name string) bool {
	v := verbNamed(name)
	return v == nil || v.place != anywhere
}

// subjectFlags are those of every verb that takes any subject.
type subjectFlags struct {
	As    string `placeholder:"KIND" help:"Read the subject as a command, build, files or list, where there is doubt."`
	Build string `placeholder:"DIR" help:"Take the command from this build. The arguments are then a source and any flags to add."`
}

func (f subjectFlags) configure(c driver.Config) driver.Config {
	c.As, c.Build = cmp.Or(f.As, c.As), cmp.Or(f.Build, c.Build)
	return c
}

// settings are declared for the help alone. The option model reads them.
type settings struct {
	Emulate     string `placeholder:"RELEASE" group:"Settings" help:"The release to emulate, as in 22, rocm-6.4, nvcc-12.9 or gcc-14: ${releases} ($$OFFDRV_EMULATE)."`
	CUDAVersion string `name:"cuda-version" placeholder:"X.Y" group:"Settings" help:"The CUDA toolkit to check archs against; it also picks nvcc's release ($$OFFDRV_CUDA_VERSION)."`
	CUDADriver  string `name:"cuda-driver" placeholder:"X.Y" group:"Settings" help:"NVIDIA's driver on the machine that runs the code, as in 570.86 ($$OFFDRV_CUDA_DRIVER)."`
	Native      string `placeholder:"IDS" group:"Settings" help:"The GPUs that 'native' stands for ($$OFFDRV_NATIVE)."`

	Version kong.VersionFlag `help:"Show offdrv's version."`
}

// newParser returns a parser of some verbs, and the structs that it fills.
func newParser(out io.Writer, exit func(int), list ...verb) (*kong.Kong, []any, error) {
	setup := []kong.Option{
		kong.Name("offdrv"), kong.Description(description), kong.Vars{"version": version(), "releases": releaseRange()},
		kong.Writers(out, out), kong.Exit(exit), kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	}
	flags := make([]any, len(list))
	for i, v := range list {
		flags[i] = v.flags()
		setup = append(setup, kong.DynamicCommand(v.name, v.help, "", flags[i]))
	}
	parser, err := kong.New(new(settings), setup...)
	return parser, flags, err
}

// Grammar returns every verb with its flags.
func Grammar() (*kong.Node, error) {
	parser, _, err := newParser(io.Discard, func(int) {}, verbs[:]...)
	if err != nil {
		return nil, err
	}
	return parser.Model.Node, nil
}

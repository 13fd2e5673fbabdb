package cmdline

import (
	"iter"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	clanglower "github.com/offdrv/offdrv/options/internal/clang/lower"
	"github.com/offdrv/offdrv/options/internal/flang"
	"github.com/offdrv/offdrv/options/internal/gcc"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/lowering"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/release"
)

// lowerings has a row for each compiler.
var lowerings = [...]func(*options.Command) lowering.Family{
	release.Clang: clanglower.Family,
	release.Flang: flang.Lowering,
	release.GCC:   gcc.Lowering,
	release.NVCC:  nvcc.Lowering,
}

// A Lowering finds the words of a command's own compiler for offdrv's spellings.
type Lowering struct {
	Assumed    string // the one of DeviceFlags that was added to the command, if any
	Opaque     bool   // the program may give the compiler words of its own
	AnyMachine bool   // the command was read with "native" standing for every GPU
	// Guard returns a flag and its value, marked so that a launcher keeps them together.
	Guard func(flag, value string) []string

	Links        bool     // the command goes on to link
	KnowsNative  bool     // the compiler can find the machine's GPUs
	ResponseFlag string   // what names a file of words that are quoted as for GCC, or ""
	DeviceFlags  []string // each gives a device side to a command that shows none

	command *options.Command
	family  lowering.Family
}

// NewLowering returns the lowering of a command from [ParseLenient]. The caller sets the first four fields.
func NewLowering(c *options.Command) *Lowering {
	f := lowerings[c.Release.Family](c)
	return &Lowering{Links: lowering.Links(c), KnowsNative: f.KnowsNative, ResponseFlag: f.ResponseFlag, DeviceFlags: f.DeviceFlags, command: c, family: f}
}

// Edits are the changes that lower a command.
type Edits struct {
	Words       map[*options.Arg][]string // for each argument that cannot stay as it is
	LeftOut     map[*options.Arg]string   // why an option of a rule is not written, though others of the rule are
	NeedsNative *options.Arg              // the first argument that cannot be lowered for just any machine
}

// Ways yields the edits of each way to spell the command, the plainest first. The
// caller stops at the first whose result has the command's targets. What cannot
// be spelled at all is an error in the log.
func (l *Lowering) Ways(log *diag.Log) iter.Seq[Edits] {
	return func(yield func(Edits) bool) {
		line := &lowering.Line{Command: l.command, Log: log, Assumed: l.Assumed, Opaque: l.Opaque, AnyMachine: l.AnyMachine, Guard: l.Guard}
		line.Start()
		for _, way := range l.family.Ways {
			way(line)
			if !yield(Edits{line.Edits, line.LeftOut, line.NeedsNative}) {
				return
			}
		}
	}
}

// Join returns the lowered arguments together with the words of the configuration
// files that go before and after them.
func (l *Lowering) Join(head, args, tail []string) []string {
	if l.family.Join == nil {
		return args
	}
	return l.family.Join(l.command, head, args, tail)
}

// WarnOfDropped warns of the lowered arguments that a wrapper keeps from its
// compiler, as hipcc does with the targets of an OpenMP command.
func (l *Lowering) WarnOfDropped(args []string, settings options.Settings, log *diag.Log) {
	if c := l.command; c.Invocation.Kind != options.HIPCC || !c.Globals.Has("-fopenmp", "-fopenmp=") {
		return
	}
	var wrapper diag.Log
	// The settings have been accepted before.
	_, _ = invocation.Read(append([]string{"hipcc"}, args...), settings, false, &argfile.Reader{FS: settings.Files}, &wrapper)
	for _, d := range wrapper.All() {
		if d.Code == diag.Ignored {
			*log.Advisef(d.Code, "%s", d.Message) = *d
		}
	}
}

// Package lowering is what the compilers' packages share to rewrite offdrv's
// spellings in their own flags.
package lowering

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A Family spells offdrv's arguments in the flags of one compiler.
type Family struct {
	// Each way puts in Line.Edits the words for offdrv's arguments, and for any of
	// the compiler's own that must change with them, or says with Line.ErrorAt why
	// it cannot. An argument of offdrv's that gets no words is left out, and named
	// in a warning unless its targets are built. The ways are tried in order, until
	// the result, read again, has the targets that the line had.
	Ways []func(*Line)
	// KnowsNative says that the compiler can find the machine's GPUs. A way must
	// then write its "native" for the targets that Line.IsGuessed, or else call
	// Line.RequireNative.
	KnowsNative bool
	// ResponseFlag stands before the name of a file of words that are quoted as for
	// GCC. It is "" if the compiler reads no such file.
	ResponseFlag string
	// DeviceFlags each give a device side to a command that shows none.
	DeviceFlags []string
	// Join returns the lowered arguments together with the words of the configuration
	// files that go before and after them. It is nil if there are no such files.
	Join func(c *options.Command, head, args, tail []string) []string
}

// A Line is a command, and the edits made to it so far.
type Line struct {
	*options.Command
	Log *diag.Log

	Assumed    string // the one of Family.DeviceFlags that was added, if any
	Opaque     bool   // the program may give the compiler words of its own
	AnyMachine bool   // "native" stands for every GPU
	// Guard returns a flag and its value, marked so that a launcher keeps them together.
	Guard func(flag, value string) []string

	// Edits holds the words that replace each argument that cannot stay as it is.
	Edits map[*options.Arg][]string
	// LeftOut holds why an option of a rule is not written, though others of the rule are.
	LeftOut map[*options.Arg]string
	// NeedsNative is the first argument that cannot be lowered for just any machine.
	NeedsNative *options.Arg

	native  map[options.Target]bool
	filled  map[options.Target]bool
	removes bool
	links   bool
}

// Start prepares a line for its first way. Each of offdrv's arguments is left out until it gets words.
func (l *Line) Start() {
	l.Edits, l.LeftOut = map[*options.Arg][]string{}, map[*options.Arg]string{}
	for _, a := range l.Args {
		if a.Scope == nil && a.IsOwn() {
			l.Edits[a] = nil
		}
	}
	l.native, l.filled, l.links = map[options.Target]bool{}, map[options.Target]bool{}, Links(l.Command)
	for _, choice := range l.Choices {
		l.removes = l.removes || choice.Remove
		for _, t := range choice.Targets {
			l.native[t] = l.native[t] || choice.Native
			l.filled[t] = choice.Filled
		}
	}
}

// Links reports whether a command goes on to link.
func Links(c *options.Command) bool {
	return !c.Globals.Has("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile") && !c.Args.Has("--genco")
}

// Links reports whether the line goes on to link.
func (l *Line) Links() bool { return l.links }

// Removes reports whether some list takes targets away.
func (l *Line) Removes() bool { return l.removes }

// IsFilled reports whether a triple got t because no list gave it an ID.
func (l *Line) IsFilled(t options.Target) bool { return l.filled[t] }

// IsGuessed reports whether t is one of the GPUs that stand in for an unknown machine.
func (l *Line) IsGuessed(t options.Target) bool { return l.AnyMachine && l.native[t] }

// UsesNative reports whether some target is a GPU of the build machine.
func (l *Line) UsesNative() bool {
	return slices.ContainsFunc(l.Choices, func(c options.Choice) bool { return c.Native && len(c.Targets) > 0 })
}

// RequireNative says that an argument can be lowered only if the machine's GPUs are known.
func (l *Line) RequireNative(a *options.Arg) {
	if l.NeedsNative == nil {
		l.NeedsNative = a
	}
}

// Builds reports whether some target has a triple.
func (l *Line) Builds(triple options.Triple) bool {
	return slices.ContainsFunc(l.Targets, func(t options.Target) bool { return t.Triple == triple })
}

// ErrorAt records why an argument cannot be lowered.
func (l *Line) ErrorAt(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	return options.ErrorAt(l.Log, a, format, args...)
}

// IsOwnList reports whether an argument is one of offdrv's lists of targets.
func IsOwnList(a *options.Arg) bool {
	return a.IsOwn() && a.Is("--offload=", "--no-offload=", "--offload-arch=", "--no-offload-arch=")
}

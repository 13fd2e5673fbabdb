// Package graph builds the action graph: what must happen to each input,
// before any tool or file name is chosen.
//
// There are two builders, as Clang has two offload drivers. The legacy one
// links device code itself and carries it in bundles. The new one embeds device
// code in host objects and leaves the linking to the linker wrapper.
package graph

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// A Kind is what an action does.
type Kind uint8

// The kinds.
const (
	Input Kind = iota
	Preprocess
	Precompile
	Compile // source to LLVM IR
	Backend // LLVM IR to assembly, or to bitcode for a later link
	Assemble
	Link
	Archive
	Offload // does no work: it joins the host's actions and the devices'
	Bundle
	Unbundle
	Package
	WrapLink // a link through the linker wrapper
)

var kindNames = [...]string{
	Input: "input", Preprocess: "preprocessor", Precompile: "precompiler", Compile: "compiler", Backend: "backend",
	Assemble: "assembler", Link: "linker", Archive: "static-lib-linker", Offload: "offload",
	Bundle: "clang-offload-bundler", Unbundle: "clang-offload-unbundler", WrapLink: "clang-linker-wrapper",
}

// Name returns what a release's -ccc-print-phases calls the kind.
func (k Kind) Name(r *release.Profile) string {
	if k == Package {
		return r.Packager
	}
	return kindNames[k]
}

// An Action is one node of the graph.
type Action struct {
	Kind   Kind
	Type   options.FileType // of its result
	Target options.Target
	Inputs []*Action
	Source *options.Arg // the input that it descends from; with several, the first

	// Main is set on an Offload action that joins the two sides. It is the input
	// whose work goes on; the results of the others are handed to that work.
	Main *Action
	// Parts are the targets that an Unbundle action extracts, the host first.
	Parts []options.Target
	// Shared marks a result that another action needs as a file of its own, so
	// that one job cannot do both this action and the next.
	Shared bool
	// EmptyArch makes the listing show an architecture with no name.
	EmptyArch bool

	// whole is set on a stand-in for one target's part of an Unbundle action.
	// The stand-in hands its target on to the next action, and is not in the graph.
	whole *Action
}

// then returns the action that takes a's result a step further.
func (a *Action) then(kind Kind, result options.FileType) *Action {
	return gather(kind, result, a.Target, a)
}

// gather returns an action on the results of several others.
func gather(kind Kind, result options.FileType, t options.Target, inputs ...*Action) *Action {
	for i, input := range inputs {
		inputs[i] = cmp.Or(input.whole, input)
	}
	return &Action{Kind: kind, Type: result, Target: t, Inputs: inputs, Source: inputs[0].Source}
}

// offload marks device results as such, for an action that takes them or for
// the top of the graph.
func offload(devices ...*Action) *Action {
	return gather(Offload, devices[0].Type, devices[0].Target, devices...)
}

// join makes main's work depend on the other side. The host's action is listed first.
func join(main, host *Action, devices ...*Action) *Action {
	joined := gather(Offload, main.Type, main.Target, append([]*Action{host}, devices...)...)
	joined.Main = main
	return joined
}

// markHost labels a and the host actions beneath it as serving the models.
func (a *Action) markHost(models options.Model) {
	if a.Kind == Offload || a.Target.Device {
		return
	}
	a.Target.Model |= models
	for _, input := range a.Inputs {
		input.markHost(models)
	}
}

// IsOffload reports whether a only marks or joins the work of other actions.
func (a *Action) IsOffload() bool { return a.Kind == Offload }

// InputName returns what the listing calls an Input action: its file, or the
// value of its linker option.
func (a *Action) InputName() string {
	if a.Source.Is("-l") && a.Source.Value() == "stdc++" {
		return "" // Clang swaps it for a valueless option that means "the C++ library"
	}
	return a.Source.Value()
}

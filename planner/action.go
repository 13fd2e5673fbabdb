package planner

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// An ActionKind is what an action does.
type ActionKind uint8

// The kinds.
const (
	InputAction ActionKind = iota
	PreprocessAction
	PrecompileAction
	CompileAction // source to LLVM IR
	BackendAction // LLVM IR to assembly, or to bitcode for a later link
	AssembleAction
	LinkAction
	ArchiveAction
	OffloadAction // does no work: it joins the host's actions and the devices'
	BundleAction
	UnbundleAction
	PackageAction
	WrapLinkAction // a link through the linker wrapper
)

var kindNames = [...]string{
	InputAction: "input", PreprocessAction: "preprocessor", PrecompileAction: "precompiler", CompileAction: "compiler", BackendAction: "backend",
	AssembleAction: "assembler", LinkAction: "linker", ArchiveAction: "static-lib-linker", OffloadAction: "offload",
	BundleAction: "clang-offload-bundler", UnbundleAction: "clang-offload-unbundler", WrapLinkAction: "clang-linker-wrapper",
}

// Name returns what a release's -ccc-print-phases calls the kind.
func (k ActionKind) Name(r *release.Profile) string {
	if k == PackageAction {
		return r.Packager
	}
	return kindNames[k]
}

// An Action is one node of the graph that -ccc-print-phases shows.
type Action struct {
	Kind   ActionKind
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
}

// IsOffload reports whether a only marks or joins the work of other actions.
func (a *Action) IsOffload() bool { return a.Kind == OffloadAction }

// InputName returns what the listing calls an Input action: its file, or the
// value of its linker option.
func (a *Action) InputName() string {
	if a.Source.Is("-l") && a.Source.Value() == "stdc++" {
		return "" // Clang swaps it for a valueless option that means "the C++ library"
	}
	return a.Source.Value()
}

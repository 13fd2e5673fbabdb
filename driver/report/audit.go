package report

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// An Audit is the answer of check. Its lists are in the order of the build.
type Audit struct {
	// Status is No if a mistake was found, and otherwise Unknown if some GPU code was not checked.
	Status      Status
	Diagnostics []diag.Diagnostic
	Source      string // the file that holds the commands, or "" if they came from no file

	Commands int // every entry: the counts below add up to it
	Offload  int
	HostOnly int
	Links    int // those that compile no device code
	Other    int // those that run no compiler
	Refused  int
	Skipped  []*SkippedCompiler

	Failures   []Failure // the errors that a log shows
	Builds     []*TargetSet
	Releases   []*ReleaseUse
	Upgrades   []*Upgrade
	Findings   []*Finding // the mistakes, and with the code "unchecked" the GPU code that could not be judged
	Unmodelled []*Finding // what offdrv does not model, and which cannot change the targets
}

// A Finding is one cause, with every file that it affects.
type Finding struct {
	Code diag.Code
	Cause
}

// A TargetSet counts the commands of one model that build for the same targets.
type TargetSet struct {
	Model              options.Model
	Targets            []string
	Commands, Compiles int
}

// A ReleaseUse counts the commands for GPU code that were planned for one release.
type ReleaseUse struct {
	Release  *release.Profile
	Fork     string // the vendor's compiler that the release stands in for, or ""
	Assumed  bool
	Commands int
}

// A SkippedCompiler counts the commands of a compiler that cannot be planned.
type SkippedCompiler struct {
	Compiler string
	Commands int
}

// An Upgrade is a later release that drops targets of the build.
type Upgrade struct {
	Release  *release.Profile
	Targets  []string
	Commands int
}

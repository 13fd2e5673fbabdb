package report

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// A Diff is the answer of diff. The field for the kind of its sides is set.
type Diff struct {
	Status      Status
	Diagnostics []diag.Diagnostic

	Plans  *compare.Report
	Builds *BuildDiff
	Images *ImageDiff
}

// A BuildDiff is what differs between two builds, or one build under two sets of flags.
type BuildDiff struct {
	Sides       [2]BuildSide
	Same        int           // the commands that are the same on both sides
	Differences []*Difference // the most widespread first
	NotCompared []*Cause      // GPU code
	Ignored     []*Cause      // host code that could not be compared
}

// A BuildSide is one of two builds.
type BuildSide struct {
	Name      string
	Releases  []string // of the commands that were compared
	Compilers []string // the same, with any toolchain that a release only stands in for
	Only      Files    // those that the other side lacks
}

// A Difference is the files whose plans differ in one way.
type Difference struct {
	*compare.Report
	Files Files
}

// Differs reports whether any difference was found.
func (d *BuildDiff) Differs() bool {
	return len(d.Differences)+len(d.Sides[0].Only)+len(d.Sides[1].Only) > 0
}

// An ImageDiff is what differs between the GPU code of two subjects. It goes by
// the kind and the target of each image, and not by the instructions in it.
type ImageDiff struct {
	Names       [2]string
	GPUs        []GPUChange
	Images      []*ImageChange
	Only        [2][]string // the files with GPU code that the other side lacks
	NotCompared []string    // why some code was not read
}

// A GPUChange is a GPU that the two sides serve differently.
type GPUChange struct {
	GPU           gpu.ID
	Before, After Service
}

// A Service says how well a subject serves a GPU.
type Service string

// The services.
const (
	NotServed    Service = "none"    // some part has no code for it
	PartlyServed Service = "partly"  // some sources or containers have none
	ServedByJIT  Service = "jit"     // some of the code is PTX or SPIR-V, which is compiled at load time
	ServedByCode Service = "machine" // it has machine code in every part
)

// An ImageChange is an image that only one side has.
type ImageChange struct {
	Change compare.Change
	Kind   planner.ImageKind
	Target string
	Files  []string // those that gain or lose it, if the sides have several
}

// Differs reports whether any difference was found.
func (d *ImageDiff) Differs() bool {
	return len(d.GPUs)+len(d.Images)+len(d.Only[0])+len(d.Only[1]) > 0
}

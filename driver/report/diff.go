package report

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/compare"
)

// A Diff is the answer of diff. The field for the kind of its sides is set.
type Diff struct {
	Status      Status
	Diagnostics []diag.Diagnostic

	Plans  *compare.Report
	Builds *BuildDiff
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
	Name     string
	Releases []string // of the commands that were compared
	Only     Files    // those that the other side lacks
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

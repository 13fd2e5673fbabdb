package report

import (
	"iter"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// An Explanation is the answer of explain. A refused command has only its Plan and Diagnostics.
type Explanation struct {
	Status      Status
	Diagnostics []diag.Diagnostic
	Plan        *planner.Plan
	Only        string // the text that each option must contain

	Targets []Story
	Jobs    []Purpose
	// Options explains the options one at a time, since their words in every job may
	// not fit in memory together. If brief is set, it leaves out the jobs that only
	// repeat those of an earlier input.
	Options func(brief bool) iter.Seq[Option]
}

// A Story says how a target came about.
type Story struct {
	Name  string // "" for a removal that found nothing
	Built bool   // it was not removed again
	Lines []string
}

// A Purpose says what one kind of job does.
type Purpose struct {
	Device bool
	Step   planner.Step
	Text   string
}

// An Option is what became of one option.
type Option struct {
	Arg     *options.Arg
	Text    string           // as it was typed, with its rule
	At      string           // the file and line that hold it, if any
	AddedBy string           // the compiler that put it on its own line, as hipcc does
	Effects []planner.Effect // for each of the command's Sides
	Becomes []string         // lines about the words that it turned into
	Obvious []string         // lines about the targets that have no use for an option which acts elsewhere
	Notes   []string         // lines about why it does less than it says
	// Untried says that the command is too large to plan again without the option, so
	// its effects come from the planner's record alone.
	Untried bool
}

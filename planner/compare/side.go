// Package compare compares two plans, each of which may be fresh, saved as JSON, or
// saved as the dry run of offdrv or of a real driver.
//
// A listing holds nothing but command lines, so every side is first reduced to
// those. What a job is for is then read from its words, in one way for all sides,
// which is what makes a log comparable with a plan. All that differs by compiler
// is in a [dialect].
package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/dryrun"
)

// A Side is one of the two things compared.
type Side struct {
	Name    string `json:"name"`    // the command line or the file, as the user wrote it
	Release string `json:"release"` // such as "clang-22", or "" if a listing does not say
	// Real says that a real driver wrote it, so that it also describes a machine.
	Real bool `json:"real"`
	// Toolchain is nil if the side does not tell.
	Toolchain *Toolchain `json:"toolchain,omitzero"`

	jobs         [][]string
	planned      bool             // it is no mere listing
	forLink      []options.Target // the targets of a plan that leaves all their jobs to a later link
	installedDir string           // of a real driver
	unmodelled   map[string]bool  // what the planning of a command line warned that it does not model; nil for a saved side
}

// OfPlan returns the side for a plan.
func OfPlan(name string, p *planner.Plan) *Side {
	s := &Side{Name: name, Release: p.Release.String(), planned: true, Toolchain: new(ToolchainOf(p))}
	if len(p.Images) > 0 && !slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.Target.Device || j.Step == planner.Link }) {
		s.forLink = p.Targets
	}
	for _, j := range p.Jobs {
		s.jobs = append(s.jobs, j.Argv())
	}
	return s
}

// WithWarnings notes what the planning of a side did not understand, for [Report.Doubts].
func (s *Side) WithWarnings(list []diag.Diagnostic) *Side {
	s.unmodelled = map[string]bool{}
	for _, d := range list {
		if d.Code == diag.Unmodelled {
			s.unmodelled[d.Message] = true
		}
	}
	return s
}

// OfDryRun returns the side for what a driver printed for -### or --dryrun. That of a refused command is an error.
func OfDryRun(name, text string) (*Side, error) {
	switch l := dryrun.Parse(text); {
	case len(l.Errors) > 0:
		return nil, fmt.Errorf("%s:%d: the saved command was refused: %s", name, l.Errors[0].Line, l.Errors[0].Text)
	case len(l.Damage) > 0:
		return nil, fmt.Errorf("%s:%d: damaged listing: %s%s; %s", name, l.Damage[0].Line, l.Damage[0].Text, wrapWidth(text), howToSave)
	case len(l.Jobs) > 0:
		isReal := l.Release != "" || l.Folder != "" || slices.ContainsFunc(l.Jobs, func(argv []string) bool { return slices.Contains(argv, "-resource-dir") })
		return &Side{Name: name, Release: l.Release, Real: isReal, jobs: l.Jobs, installedDir: l.Folder}, nil
	case strings.Contains(text, `"version":`):
		return nil, fmt.Errorf("%s: damaged plan: something stands before the '{' that opens the JSON", name)
	case strings.Contains(text, "COLLECT_GCC="):
		return nil, fmt.Errorf("%s: GCC's own listing hides the device jobs, so it cannot be compared; give its command line instead", name)
	}
	return nil, fmt.Errorf("%s: neither a JSON plan nor a listing with jobs; %s", name, howToSave)
}

const howToSave = "save one with 'clang -### ARGS 2> FILE' or 'nvcc --dryrun ARGS 2> FILE'"

// wrapWidth names the width of a log that is too narrow for any compile job.
func wrapWidth(text string) string {
	const shortestJob = 300
	longest := 0
	for line := range strings.Lines(text) {
		longest = max(longest, len(strings.TrimRight(line, "\r\n")))
	}
	if longest >= shortestJob || strings.Count(text, "\n") < 4 {
		return ""
	}
	return fmt.Sprintf(" (no line is longer than %d columns)", longest)
}

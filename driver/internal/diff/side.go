// Package diff compares two plans, each of which may be fresh, saved as JSON, or
// saved as the dry run of offdrv or of a real driver.
//
// A listing holds nothing but command lines, so every side is first reduced to
// those. What a job is for is then read from its words, in one way for all sides,
// which is what makes a log comparable with a plan. All that differs by compiler
// is in a [dialect].
package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/offdrv/offdrv/driver/internal/planjson"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Side is one of the two things compared.
type Side struct {
	Name    string `json:"name"`    // the command line or the file, as the user wrote it
	Release string `json:"release"` // such as "clang-22", or "" if a listing does not say
	// Real says that a real driver wrote it, so that it also describes a machine.
	Real bool `json:"real"`

	jobs         [][]string
	planned      bool              // it is no mere listing
	forLink      []planjson.Target // the targets of a plan that leaves all their jobs to a later link
	installedDir string            // of a real driver
	unmodelled   map[string]bool   // what the planning of a command line warned that it does not model; nil for a saved side
}

// FromPlan returns the side for a plan.
func FromPlan(name string, p *planner.Plan) *Side {
	return fromDocument(name, planjson.New(p, nil))
}

// WithWarnings notes what the planning of a side did not understand, for [Report.Doubt].
func (s *Side) WithWarnings(list []diag.Diagnostic) *Side {
	s.unmodelled = map[string]bool{}
	for _, d := range list {
		if d.Code == diag.Unmodelled {
			s.unmodelled[d.Message] = true
		}
	}
	return s
}

func fromDocument(name string, d *planjson.Document) *Side {
	s := &Side{Name: name, Release: d.Release, planned: true}
	if len(d.Images) > 0 && !slices.ContainsFunc(d.Jobs, func(j planjson.Job) bool { return j.Side == "device" || j.Step == string(planner.Link) }) {
		s.forLink = d.Targets
	}
	for _, j := range d.Jobs {
		s.jobs = append(s.jobs, j.Argv)
	}
	return s
}

// Read returns the side for the content of a saved plan or listing. That of a
// refused command is an error.
func Read(name string, data []byte) (*Side, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return readListing(name, string(data))
	}
	d, err := planjson.Read(name, data)
	if err != nil {
		if log, logErr := readListing(name, string(data)); logErr == nil {
			return log, nil // another program's JSON came first
		}
		return nil, err
	}
	if message := d.Refusal(); message != "" {
		return nil, fmt.Errorf("%s: the saved command was refused: %s", name, message)
	}
	return fromDocument(name, d), nil
}

func readListing(name, text string) (*Side, error) {
	switch l := compilers.ReadDryRun(text); {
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

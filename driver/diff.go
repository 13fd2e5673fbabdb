package driver

import (
	"bufio"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/driver/internal/verb/diff"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/planner/compare"
)

// OpenSides identifies two things to compare, as "offdrv diff" does. Each is a file, a
// folder or a quoted command line, and the shared words follow each command line.
func OpenSides(a, b string, shared []string, c Config) (_, _ *Subject, err error) {
	sides, err := subject.OpenSides([2]string{a, b}, shared, input.Config(c))
	if err != nil {
		return nil, nil, err
	}
	return &Subject{held: sides[0]}, &Subject{held: sides[1]}, nil
}

// Diff compares two subjects: their jobs if both have some, and else their images.
func Diff(a, b *Subject) (*report.Diff, error) { return diff.Of(a.held, b.held) }

// Diff returns what "offdrv diff" prints for a saved plan or a real compiler's
// listing against this plan, which is nothing if they are the same.
func (r *Result) Diff(name string, stored []byte) (string, error) {
	side, err := saved.Open(input.OfText(name, string(stored))).Side(name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	w := bufio.NewWriter(&text)
	if err := render.Diff(w, &report.Diff{Plans: compare.Sides(side, compare.OfPlan("offdrv", r.Plan))}, "text", false); err != nil {
		return "", err
	}
	err = w.Flush()
	return text.String(), err
}

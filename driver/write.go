package driver

import (
	"bufio"
	"io"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/driver/internal/planjson"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// WriteJSON writes the plan and its diagnostics as "offdrv plan --format=json"
// does. A refused command has no targets and no jobs.
func (r *Result) WriteJSON(w io.Writer) error {
	return term.JSON(w, planjson.New(r.Plan, r.Diagnostics))
}

// WriteListing writes the jobs as "offdrv -###" does, without the diagnostics.
func (r *Result) WriteListing(w io.Writer) error { return r.write(w, listing.Jobs) }

// WritePhases writes the action graph as "offdrv -ccc-print-phases" does.
func (r *Result) WritePhases(w io.Writer) error { return r.write(w, listing.Phases) }

// WriteBindings writes each job's files as "offdrv -ccc-print-bindings" does.
func (r *Result) WriteBindings(w io.Writer) error { return r.write(w, listing.Bindings) }

// Diff returns what "offdrv diff" prints for a saved plan or a real compiler's
// listing against this plan, which is nothing if they are the same.
func (r *Result) Diff(name string, saved []byte) (string, error) {
	side, err := diff.Read(name, saved)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	report := diff.Compare(side, diff.FromPlan("offdrv", r.Plan))
	err = r.write(&text, func(w *bufio.Writer, _ *planner.Plan) { report.WriteText(w, false) })
	return text.String(), err
}

func (r *Result) write(w io.Writer, view func(*bufio.Writer, *planner.Plan)) error {
	buffered := bufio.NewWriter(w)
	view(buffered, r.Plan)
	return buffered.Flush()
}

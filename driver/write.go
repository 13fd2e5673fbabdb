package driver

import (
	"bufio"
	"io"

	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/driver/internal/planjson"
	"github.com/offdrv/offdrv/driver/internal/term"
)

// WriteJSON writes the plan and its diagnostics as "offdrv plan --format=json"
// does. A refused command has no targets and no jobs.
func (r *Result) WriteJSON(w io.Writer) error {
	return term.JSON(w, planjson.New(r.Plan, r.Diagnostics))
}

// WriteListing writes the jobs as "offdrv -###" does, without the diagnostics.
func (r *Result) WriteListing(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	listing.Jobs(buffered, r.Plan)
	return buffered.Flush()
}

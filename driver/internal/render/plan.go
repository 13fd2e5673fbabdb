// Package render writes the answers of the verbs: as text for people, and as JSON, SARIF and pictures.
package render

import (
	"bufio"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/render/picture"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// ListingFlags ask for Clang's own listings. The first that a command has wins, as in Clang.
var ListingFlags = [...]string{"-ccc-print-phases", "-ccc-print-bindings", "-###"}

// AskedListing returns the listing flag that a command has, or "".
func AskedListing(p *planner.Plan) string {
	if i := slices.IndexFunc(ListingFlags[:], func(flag string) bool { return p.Globals.Has(flag) }); i >= 0 {
		return ListingFlags[i]
	}
	return ""
}

// Plan writes a plan in a format: "json", "dot", "mermaid", a listing flag, or else as a
// summary. Only the JSON has anything to say about a refused command.
func Plan(w *bufio.Writer, r *compilers.Result, format string, colour term.Colour) error {
	switch {
	case format == "json":
		return term.JSON(w, saved.New(r.Plan, r.Diagnostics))
	case r.Refused():
	case format == "dot":
		picture.Dot(w, r.Plan)
	case format == "mermaid":
		picture.Mermaid(w, r.Plan)
	case format == "-###":
		Jobs(w, r.Plan)
	case slices.Contains(ListingFlags[:], format):
		for _, line := range r.Compiler.List(r.Plan, format) {
			w.WriteString(spell.Safe(line) + "\n")
		}
	case list.Of(r.Plan) != nil:
		listSummary(w, list.Of(r.Plan), colour)
	default:
		summary(w, r.Plan, colour)
	}
	return nil
}

package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// addProgram adds what changes for the program, where the jobs do not show that:
// between nvcc and Clang, and between two releases of nvcc.
func addProgram(d *report.Diff, a, b *planner.Plan) {
	if a == nil || b == nil || !compare.IsTranslation(a, b) && !compare.IsUpgrade(a, b) {
		return
	}
	r := d.Plans
	r.Program = compare.Program(a, b)
	note := func(message string) {
		d.Diagnostics = append(d.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: message})
	}
	switch doubt := slices.IndexFunc(d.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.Unmodelled }); {
	case r.Same:
		for _, c := range r.Program {
			note(fmt.Sprintf("the jobs are the same, but this differs: %s: %s -> %s", c.Name, c.A, cmp.Or(c.B, "none")))
		}
	case len(r.Program) > 0 || !compare.IsTranslation(a, b):
	case doubt >= 0:
		r.Doubts = append(r.Doubts, d.Diagnostics[doubt].Message)
	default:
		r.Same, r.Targets, r.Jobs = true, r.Targets[:0], r.Jobs[:0]
		note("both sides ask for the same images, macros, arithmetic, include folders, standard, optimisation and files")
		note("their other options are not compared; 'offdrv lower --to=clang' warns of each that is lost")
	}
}

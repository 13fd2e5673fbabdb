package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
	"github.com/offdrv/offdrv/planner/compilers"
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

// ofRefusedUpgrade compares two releases of nvcc of which one refuses the command.
// It returns nil for any other sides.
func ofRefusedUpgrade(subjects [2]*subject.Subject, results [2]*compilers.Result) *report.Diff {
	a, b := results[0], results[1]
	if a == nil || b == nil || a.Refused() == b.Refused() || !compare.IsUpgrade(a.Plan, b.Plan) {
		return nil
	}
	refusing := slices.IndexFunc(results[:], (*compilers.Result).Refused)
	why := diag.FirstError(results[refusing].Diagnostics)
	r := &compare.Report{
		Version: 1, A: compare.OfPlan(subjects[0].Name, a.Plan), B: compare.OfPlan(subjects[1].Name, b.Plan), Targets: []*compare.Target{}, Jobs: []*compare.Job{},
		Program: compare.Refusal([2]*planner.Plan{a.Plan, b.Plan}, refusing, why.Message),
	}
	refusal := report.Errorf("the side '%s' is refused, so the jobs are not compared: %s", subjects[refusing].Name, why.Message).With(why.Notes...)
	return &report.Diff{Status: report.Unknown, Plans: r, Diagnostics: distinct(subjects[0].Warnings, subjects[1].Warnings, refusal.Diagnostics)}
}

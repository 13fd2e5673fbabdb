package diff

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
	"github.com/offdrv/offdrv/planner/compilers"
)

// ofPlans compares the jobs of two commands, saved plans or dry runs.
func ofPlans(subjects [2]*subject.Subject) (*report.Diff, error) {
	var sides [2]*compare.Side
	var err error
	// A real compiler's log says which release a command line beside it is meant for, so saved sides come first.
	logged := ""
	for i, s := range subjects {
		if s.Saved == nil {
			continue
		}
		if sides[i], err = s.Saved.Side(s.Name); err != nil {
			return nil, err
		}
		if sides[i].Real && release.Lookup(sides[i].Release) != nil {
			logged = cmp.Or(logged, sides[i].Release)
		}
	}
	d := new(report.Diff)
	var results [2]*compilers.Result // of the sides that are commands
	var plans [2]*planner.Plan
	for i, s := range subjects {
		if sides[i] == nil {
			if results[i], err = planSide(s, logged); err != nil {
				return nil, err
			}
			plans[i] = results[i].Plan
		}
	}
	if refused := ofRefusedUpgrade(subjects, results); refused != nil {
		return refused, nil
	}
	for i, result := range results {
		if result == nil {
			continue
		}
		d.Diagnostics = distinct(d.Diagnostics, subjects[i].Warnings, result.Diagnostics)
		if result.Refused() {
			return nil, report.Errorf("the side '%s' is refused, so there is nothing to compare", subjects[i].Name).After(d.Diagnostics)
		}
		sides[i] = compare.OfPlan(subjects[i].Name, result.Plan).WithWarnings(result.Diagnostics)
	}
	d.Plans = compare.Sides(sides[0], sides[1])
	addProgram(d, plans[0], plans[1])
	switch {
	case len(d.Plans.Doubts) > 0:
		d.Status = report.Unknown
	case !d.Plans.Same:
		d.Status = report.No
	}
	return d, nil
}

func planSide(s *subject.Subject, loggedRelease string) (*compilers.Result, error) {
	c := *s.Command
	c.Settings.Emulate = cmp.Or(c.Settings.Emulate, loggedRelease)
	return c.Plan()
}

func distinct(lists ...[]diag.Diagnostic) []diag.Diagnostic {
	return spell.DistinctBy(slices.Concat(lists...), func(d diag.Diagnostic) string { return d.Text() })
}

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
	var plans [2]*planner.Plan // of the sides that are commands
	for i, s := range subjects {
		if sides[i] == nil {
			if sides[i], plans[i], err = planSide(s, logged, d); err != nil {
				return nil, err
			}
		}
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

// planSide plans a command, and adds its diagnostics to those of the comparison.
func planSide(s *subject.Subject, loggedRelease string, d *report.Diff) (*compare.Side, *planner.Plan, error) {
	c := *s.Command
	c.Settings.Emulate = cmp.Or(c.Settings.Emulate, loggedRelease)
	result, err := c.Plan()
	if err != nil {
		return nil, nil, err
	}
	all := slices.Concat(d.Diagnostics, s.Warnings, result.Diagnostics)
	d.Diagnostics = spell.DistinctBy(all, func(d diag.Diagnostic) string { return d.Text() })
	if result.Refused() {
		return nil, nil, report.Errorf("the side '%s' is refused, so there is nothing to compare", s.Name).After(d.Diagnostics)
	}
	return compare.OfPlan(s.Name, result.Plan).WithWarnings(result.Diagnostics), result.Plan, nil
}

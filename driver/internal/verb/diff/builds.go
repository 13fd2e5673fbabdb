package diff

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/compare"
)

// A tally gathers what differs over a build.
type tally struct {
	sides [2]report.BuildSide

	same        int // the commands that are the same on both sides
	differences label.Groups[string, report.Difference]
	only        [2]report.Files // the files that one build has and the other lacks
	unread      build.Causes
	ignored     build.Causes // host code that could not be compared
}

// A pair is an entry of each side. A side that lacks it has nil.
type pair [2]*build.Entry

func (p pair) Size() (size int) {
	for _, e := range p {
		if e != nil {
			size += e.Size()
		}
	}
	return size
}

// ofVariants compares the entries of one build under two sets of extra words.
func ofVariants(b *build.Build, names [2]string, words [2][]string) *tally {
	r := &tally{sides: [2]report.BuildSide{{Name: names[0]}, {Name: names[1]}}}
	build.Parallel(b.Entries(), func() func(build.Entry) outcome {
		c := comparer{}
		return func(e build.Entry) outcome {
			command := b.Command(e)
			if command.IsOther() {
				return outcome{}
			}
			return c.compareVariants(command, words)
		}
	}, r.add)
	return r
}

// ofBuilds compares each command of one build with the same source's in another.
func ofBuilds(names [2]string, builds [2]*build.Build) *tally {
	r := &tally{sides: [2]report.BuildSide{{Name: names[0]}, {Name: names[1]}}}
	build.Parallel(pairs(builds), func() func(pair) outcome {
		c := comparer{}
		return func(p pair) outcome {
			var commands [2]*build.Command
			for side, e := range p {
				if e == nil {
					continue
				}
				if command := builds[side].Command(*e); !command.IsOther() {
					commands[side] = command
				}
			}
			return c.compareBuilds(commands[0], commands[1])
		}
	}, r.add)
	return r
}

func (r *tally) add(o outcome) {
	for i := range r.sides {
		side := &r.sides[i]
		side.Releases, side.Compilers = addNew(side.Releases, o.releases[i]), addNew(side.Compilers, o.compilers[i])
	}
	switch {
	case o.only == compare.Removed:
		r.only[0] = append(r.only[0], o.file)
	case o.only == compare.Added:
		r.only[1] = append(r.only[1], o.file)
	case o.unread != nil && o.hostOnly:
		r.ignored.Add(o.unread, o.file)
	case o.unread != nil:
		r.unread.Add(o.unread, o.file)
	case o.report == nil:
	case o.report.Same:
		r.same++
	default:
		d := r.differences.Get(o.key, report.Difference{Report: o.report})
		d.Files = append(d.Files, o.file)
	}
}

func addNew(list []string, name string) []string {
	if name == "" || slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

// keyOf returns text that is equal for equal differences.
func keyOf(r *compare.Report) string {
	key, _ := json.Marshal([]any{r.Targets, r.Jobs, r.Program})
	return string(key)
}

// finish returns the comparison.
func (r *tally) finish() (*report.Diff, error) {
	d := &report.BuildDiff{Sides: r.sides, Same: r.same, Differences: r.differences.Items, NotCompared: r.unread.Finish(), Ignored: r.ignored.Finish()}
	for i := range d.Sides {
		d.Sides[i].Only = r.only[i].Distinct()
	}
	for _, group := range d.Differences {
		group.Files = group.Files.Distinct()
	}
	slices.SortStableFunc(d.Differences, func(a, b *report.Difference) int { return len(b.Files) - len(a.Files) })
	result := &report.Diff{Builds: d}
	for _, cause := range d.Ignored {
		result.Diagnostics = append(result.Diagnostics, diag.Diagnostic{Severity: diag.Warning, Message: fmt.Sprintf("%s of host code, such as %s, not compared: %s",
			label.Count(len(cause.Files), "file"), cause.Files[0].Name, cause.Message)})
	}
	switch {
	case len(d.NotCompared) > 0:
		result.Status = report.Unknown
	case d.Differs():
		result.Status = report.No
	case d.Same == 0:
		return nil, report.Errorf("no command could be compared").After(result.Diagnostics)
	}
	return result, nil
}

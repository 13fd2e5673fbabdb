package render

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compare"
)

const (
	wordsWidth = 110 // of a line of words
	namesWidth = 44  // of a list of targets or sources
)

// Diff writes a comparison as text or JSON. Like diff, the text is empty if the sides are the same.
func Diff(w *bufio.Writer, d *report.Diff, format string, colour term.Colour) error {
	switch asJSON := format == "json"; {
	case d.Builds != nil && asJSON:
		return buildDiffJSON(w, d.Builds, d.Status == report.Yes)
	case d.Builds != nil:
		buildDiffText(w, d.Builds, colour)
	case d.Images != nil && asJSON:
		return imageDiffJSON(w, d.Images, d.Status == report.Yes)
	case d.Images != nil:
		imageDiffText(w, d.Images, colour)
	case asJSON:
		return term.JSON(w, d.Plans)
	case !d.Plans.Same:
		diffHeading(w, colour, sideTitle(d.Plans.A.Name, d.Plans.A.Label()), sideTitle(d.Plans.B.Name, d.Plans.B.Label()))
		diffSections(w, d.Plans, colour)
	}
	return nil
}

func diffHeading(w *bufio.Writer, colour term.Colour, a, b string) {
	fmt.Fprintf(w, "%s\n%s\n", colour.Paint(term.Red, "--- "+a), colour.Paint(term.Green, "+++ "+b))
}

func diffSections(w *bufio.Writer, r *compare.Report, colour term.Colour) {
	colour.Section(w, "For the program", programRows(r.Program))
	colour.Section(w, "Targets", changedTargetRows(r))
	colour.Section(w, "Pipeline", pipelineRows(r))
	for _, g := range groupJobs(r.Jobs, func(j *compare.Job) string {
		if j.Empty() {
			return ""
		}
		return fmt.Sprintf("%q", []any{j.Step, j.ToolB, j.Words})
	}) {
		colour.Section(w, g.title(), wordRows(g.Words))
	}
	var doubts [][]term.Cell
	for _, doubt := range r.Doubts {
		doubts = append(doubts, []term.Cell{{Text: doubt, Style: term.Yellow}})
	}
	colour.Section(w, "Unknown: the jobs are alike, but the results may not be", doubts)
	if r.AcrossFamilies {
		fmt.Fprint(w, "\nThe compilers are of different families, so the arguments of their jobs are not compared.\n")
	}
}

func sideTitle(name string, compilers ...string) string {
	title := cmp.Or(name, "''")
	if list := strings.Join(compilers, "; "); list != "" {
		title += "  (" + list + ")"
	}
	return spell.Safe(title)
}

// marked returns text after the sign of a change.
func marked(c compare.Change, text string) term.Cell {
	switch c {
	case compare.Removed:
		return term.Cell{Text: "- " + text, Style: term.Red}
	case compare.Added:
		return term.Cell{Text: "+ " + text, Style: term.Green}
	}
	return term.Cell{Text: "~ " + text, Style: term.Yellow}
}

func changedTargetRows(r *compare.Report) [][]term.Cell {
	var rows [][]term.Cell
	for _, t := range r.Targets {
		work := label.Count(t.Jobs, "job")
		if t.Jobs == 0 && t.Embedded {
			work = "embedded PTX"
		} else if t.Jobs == 0 {
			work = "built at the link"
		}
		rows = append(rows, []term.Cell{marked(t.Change, t.Name()), {Text: t.Model}, {Text: t.Triple}, {Text: work}})
	}
	return rows
}

// pipelineRows lists the jobs that come, go or change their tool.
func pipelineRows(r *compare.Report) [][]term.Cell {
	var rows [][]term.Cell
	for _, g := range groupJobs(r.Jobs, func(j *compare.Job) string {
		if j.ToolA == j.ToolB {
			return ""
		}
		return fmt.Sprintf("%q", []any{j.Step, j.ToolA, j.ToolB})
	}) {
		tool := g.ToolA + g.ToolB
		if g.Change == compare.Changed {
			tool = g.ToolA + " -> " + g.ToolB
		}
		rows = append(rows, []term.Cell{
			marked(g.Change, label.List(g.targets, namesWidth)), {Text: string(g.Step)}, {Text: tool}, {Text: label.List(g.sources, namesWidth)},
		})
	}
	return rows
}

func wordRows(w compare.Words) [][]term.Cell {
	var rows [][]term.Cell
	add := func(c compare.Change, prefix string, units []string) {
		for _, line := range term.Wrap(units, "  ", wordsWidth) {
			rows = append(rows, []term.Cell{marked(c, prefix+line)})
		}
	}
	add(compare.Removed, "", w.Removed)
	add(compare.Added, "", w.Added)
	for _, order := range w.Reordered {
		add(compare.Changed, "order was: ", order.A)
		add(compare.Changed, "order is:  ", order.B)
	}
	return rows
}

// A jobGroup is the jobs, of some sources for some targets, that differ in one way.
type jobGroup struct {
	*compare.Job
	sources, targets []string
}

func (g *jobGroup) title() string {
	title := fmt.Sprintf("%s: %s", label.List(g.targets, namesWidth), g.Step)
	if len(g.sources) > 0 {
		title += " " + label.List(g.sources, namesWidth)
	}
	return title + " (" + g.ToolB + ")"
}

// groupJobs gathers the jobs that have one description, and ignores those
// that have none. Targets share a group only if they have the same sources.
func groupJobs(jobs []*compare.Job, describe func(*compare.Job) string) []*jobGroup {
	var byTarget, bySources label.Groups[[2]string, jobGroup]
	for _, j := range jobs {
		if text := describe(j); text != "" {
			if g := byTarget.Get([2]string{text, j.Target}, jobGroup{Job: j}); j.Source != "" && !slices.Contains(g.sources[max(0, len(g.sources)-1):], j.Source) {
				g.sources = append(g.sources, j.Source)
			}
		}
	}
	for _, g := range byTarget.Items {
		merged := bySources.Get([2]string{describe(g.Job), strings.Join(g.sources, "\n")}, *g)
		merged.targets = append(merged.targets, g.Target)
	}
	return bySources.Items
}

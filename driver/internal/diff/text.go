package diff

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
)

const (
	width     = 110 // of a line of words
	listWidth = 44  // of a list of targets or sources
)

// WriteText writes the report for people. Like diff, it writes nothing if the sides are the same.
func (r *Report) WriteText(w *bufio.Writer, colour term.Colour) {
	if r.Same {
		return
	}
	fmt.Fprintf(w, "%s\n%s\n", colour.Paint(term.Red, "--- "+r.A.title()), colour.Paint(term.Green, "+++ "+r.B.title()))
	r.WriteSections(w, colour)
}

// WriteSections writes the differences without the names of the sides.
func (r *Report) WriteSections(w *bufio.Writer, colour term.Colour) {
	colour.Section(w, "Targets", r.targetRows())
	colour.Section(w, "Pipeline", r.pipelineRows())
	for _, g := range groupJobs(r.Jobs, func(j *Job) string {
		if j.empty() {
			return ""
		}
		return fmt.Sprintf("%q", []any{j.Step, j.ToolB, j.Words})
	}) {
		colour.Section(w, g.title(), wordRows(g.Words))
	}
	if r.acrossFamilies {
		fmt.Fprint(w, "\nThe compilers are of different families, so the arguments of their jobs are not compared.\n")
	}
}

func (s *Side) title() string {
	title := term.Safe(cmp.Or(s.Name, "''"))
	if s.Release != "" {
		title += "  (" + term.Safe(s.Release) + ")"
	}
	return title
}

// marked returns text after the sign of a change.
func marked(c Change, text string) term.Cell {
	switch c {
	case Removed:
		return term.Cell{Text: "- " + text, Style: term.Red}
	case Added:
		return term.Cell{Text: "+ " + text, Style: term.Green}
	}
	return term.Cell{Text: "~ " + text, Style: term.Yellow}
}

func (r *Report) targetRows() [][]term.Cell {
	var rows [][]term.Cell
	for _, t := range r.Targets {
		work := label.Count(t.Jobs, "job")
		if t.Jobs == 0 && t.embedded {
			work = "embedded PTX"
		} else if t.Jobs == 0 {
			work = "built at the link"
		}
		rows = append(rows, []term.Cell{marked(t.Change, t.name()), {Text: t.Model}, {Text: t.Triple}, {Text: work}})
	}
	return rows
}

// pipelineRows lists the jobs that come, go or change their tool.
func (r *Report) pipelineRows() [][]term.Cell {
	var rows [][]term.Cell
	for _, g := range groupJobs(r.Jobs, func(j *Job) string {
		if j.ToolA == j.ToolB {
			return ""
		}
		return fmt.Sprintf("%q", []any{j.Step, j.ToolA, j.ToolB})
	}) {
		tool := g.ToolA + g.ToolB
		if g.Change == Changed {
			tool = g.ToolA + " -> " + g.ToolB
		}
		rows = append(rows, []term.Cell{
			marked(g.Change, label.List(g.targets, listWidth)), {Text: string(g.Step)}, {Text: tool}, {Text: label.List(g.sources, listWidth)},
		})
	}
	return rows
}

func wordRows(w Words) [][]term.Cell {
	var rows [][]term.Cell
	add := func(c Change, prefix string, units []unit) {
		for _, line := range term.Wrap(units, "  ", width) {
			rows = append(rows, []term.Cell{marked(c, prefix+line)})
		}
	}
	add(Removed, "", w.Removed)
	add(Added, "", w.Added)
	for _, order := range w.Reordered {
		add(Changed, "order was: ", order.A)
		add(Changed, "order is:  ", order.B)
	}
	return rows
}

// A group is the jobs, of some sources for some targets, that differ in one way.
type group struct {
	*Job
	sources, targets []string
}

func (g *group) title() string {
	title := fmt.Sprintf("%s: %s", label.List(g.targets, listWidth), g.Step)
	if len(g.sources) > 0 {
		title += " " + label.List(g.sources, listWidth)
	}
	return title + " (" + g.ToolB + ")"
}

// groupJobs gathers the jobs that have one description, and passes over those
// that have none. Targets share a group only if they have the same sources.
func groupJobs(jobs []*Job, describe func(*Job) string) []*group {
	var byTarget, bySources label.Groups[[2]string, group]
	for _, j := range jobs {
		if text := describe(j); text != "" {
			if g := byTarget.Get([2]string{text, j.Target}, group{Job: j}); j.Source != "" && last(g.sources) != j.Source {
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

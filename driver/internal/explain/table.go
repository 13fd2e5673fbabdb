package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

const (
	nameWidth  = 44 // the room for the options of one row
	maxColumns = 5  // with more targets than this, those that fare alike share a column
)

// A row is the outcomes of an option, or of several that fare alike, for each target.
type row struct {
	names []string
	cells []term.Cell
	notes []string
}

func styleOf(o planner.Outcome) term.Style {
	switch o {
	case planner.Applied:
		return term.Green
	case planner.Partly, planner.Overridden:
		return term.Yellow
	case planner.Dropped:
		return term.Red
	}
	return term.Faint
}

func newRow(o Option) row {
	r := row{names: []string{written(o.Arg)}, notes: slices.Concat(o.Becomes, o.Notes)}
	for _, e := range o.Effects {
		r.cells = append(r.cells, term.Cell{Text: string(e.Outcome), Style: styleOf(e.Outcome)})
	}
	return r
}

// optionRows lays out the table of options against targets, and is brief about those that hold no surprise.
func optionRows(p *planner.Plan) [][]term.Cell {
	told := map[*options.Arg]bool{}
	for _, c := range p.Choices {
		told[c.Arg] = true
	}
	var rows []row
	var everywhere row
	var steering []string
	untold := func(a *options.Arg) bool { return !told[a] && !a.Is("--target=", "--offload-options=", "-###") }
	for _, o := range optionsWhere(p, planner.AccountOf(p).Brief(), untold) {
		isPlain := o.Arg.Scope == nil && !slices.ContainsFunc(o.Effects, func(e planner.Effect) bool { return e.Outcome != planner.Applied })
		switch r := newRow(o); {
		case o.Arg.Is("-o", "-x", "-c", "-S", "-E") && slices.ContainsFunc(o.Effects, planner.Effect.Acts):
			steering = append(steering, o.Text) // these choose jobs and files, so their words tell nothing
		case isPlain && len(r.notes) == 0:
			everywhere.names, everywhere.cells = append(everywhere.names, o.Text), r.cells
		default:
			rows = append(rows, r)
		}
	}
	if everywhere.names != nil {
		rows = slices.Insert(rows, 0, everywhere)
	}
	table := layOut(rows, p.Sides())
	if len(steering) > 0 {
		table = append(table, note("", "These steer the plan: "+strings.Join(steering, " "))...)
	}
	return append(table, additions(p, "")...)
}

// additions names the options holding a text that the user did not type.
func additions(p *planner.Plan, only string) [][]term.Cell {
	var added []string
	for _, a := range Listed(p) {
		if addedBy(p, a) != "" && strings.Contains(Typed(a), only) {
			added = append(added, Typed(a))
		}
	}
	if added == nil {
		return nil
	}
	return note("", p.Invocation.Name+" adds these itself: "+strings.Join(slices.Compact(added), " "))
}

// chosenRows gives a row to each option that holds a text.
func chosenRows(p *planner.Plan, only string) [][]term.Cell {
	var rows []row
	for _, o := range optionsWhere(p, planner.AccountOf(p).Brief(), containing(only)) {
		o.Notes = append(o.Notes, o.Obvious...)
		rows = append(rows, newRow(o))
	}
	if rows == nil {
		return note("", "No option contains '"+only+"'.")
	}
	return append(layOut(rows, p.Sides()), additions(p, only)...)
}

func layOut(rows []row, targets []options.Target) [][]term.Cell {
	if rows == nil {
		return nil
	}
	columns := shareColumns(rows, len(targets))
	header, legend := []term.Cell{{}}, [][]term.Cell{}
	for _, column := range columns {
		name := targets[column[0]].String()
		if len(column) > 1 {
			var others []string
			for _, i := range column[1:] {
				others = append(others, targets[i].String())
			}
			legend = append(legend, note("", "The column of "+name+" also holds for "+strings.Join(others, ", ")+".")...)
			name += fmt.Sprintf(" (+%d)", len(others))
		}
		header = append(header, term.Cell{Text: name, Style: term.Bold})
	}
	table := [][]term.Cell{header}
	for _, r := range rows {
		table = append(table, r.lines(columns)...)
	}
	return append(table, legend...)
}

func (r row) lines(columns [][]int) [][]term.Cell {
	var lines [][]term.Cell
	for _, name := range term.Wrap(r.names, " ", nameWidth) {
		lines = append(lines, []term.Cell{{Text: name}})
	}
	if len(lines[len(lines)-1][0].Text) > nameWidth {
		lines = append(lines, []term.Cell{{}})
	}
	for _, column := range columns {
		lines[len(lines)-1] = append(lines[len(lines)-1], r.cells[column[0]])
	}
	for _, text := range r.notes {
		lines = append(lines, note("    ", text)...)
	}
	return lines
}

// shareColumns returns the targets of each column, by their places.
func shareColumns(rows []row, targets int) [][]int {
	var columns [][]int
	for i := range targets {
		twin := slices.IndexFunc(columns, func(column []int) bool {
			return column[0] > 0 && !slices.ContainsFunc(rows, func(r row) bool { return r.cells[column[0]] != r.cells[i] })
		})
		if twin >= 0 && targets > maxColumns {
			columns[twin] = append(columns[twin], i)
		} else {
			columns = append(columns, []int{i})
		}
	}
	return columns
}

// note returns wrapped text that runs under the columns.
func note(indent, text string) [][]term.Cell {
	var lines [][]term.Cell
	for i, line := range term.Wrap(strings.Split(text, " "), " ", width-len(indent)-2) {
		lines = append(lines, []term.Cell{{Text: indent + strings.Repeat("  ", min(i, 1)) + line, Style: term.Faint}})
	}
	return lines
}

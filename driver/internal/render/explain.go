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
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

const (
	nameWidth  = 44 // the room for the options of one row
	maxColumns = 5  // with more targets than this, those that fare alike share a column
)

// textWidth is the most columns that wrapped text takes.
const textWidth = 116

// Explanation writes an explanation as text or JSON. Only the JSON has anything to say about a refused command.
func Explanation(w *bufio.Writer, e *report.Explanation, format string, colour term.Colour) error {
	switch {
	case format == "json":
		return explanationJSON(w, e)
	case e.Status != report.Yes:
	case e.Only != "":
		w.WriteString(label.Command(e.Plan) + "\n")
		colour.Section(w, "Options", chosenRows(e))
	default:
		w.WriteString(label.Command(e.Plan) + "\n")
		colour.Section(w, "Targets", storyRows(e.Targets))
		colour.Section(w, "Options", optionRows(e))
		colour.Section(w, "Jobs", purposeRows(e.Jobs))
	}
	return nil
}

func storyRows(stories []report.Story) (rows [][]term.Cell) {
	for i, s := range stories {
		name := term.Cell{Text: s.Name, Style: term.Green}
		if i == 0 {
			name.Style = term.Cyan
		} else if !s.Built {
			name = term.Cell{Text: "(" + cmp.Or(s.Name, "none") + ")", Style: term.Faint}
		}
		for _, line := range s.Lines {
			rows, name = append(rows, []term.Cell{name, {Text: line}}), term.Cell{}
		}
	}
	return rows
}

func purposeRows(purposes []report.Purpose) (rows [][]term.Cell) {
	for _, p := range purposes {
		heading := term.Cell{Text: "host " + string(p.Step), Style: term.Cyan}
		if p.Device {
			heading = term.Cell{Text: "device " + string(p.Step), Style: term.Green}
		}
		for _, line := range term.Wrap(strings.Split(p.Text, " "), " ", textWidth-len("  device preprocess  ")) {
			rows, heading = append(rows, []term.Cell{heading, {Text: line}}), term.Cell{}
		}
	}
	return rows
}

// An optionRow is the outcomes of an option, or of several that fare alike, for each target.
type optionRow struct {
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

func newOptionRow(o report.Option) optionRow {
	r := optionRow{names: []string{label.Written(o.Arg)}, notes: slices.Concat(o.Becomes, o.Notes)}
	for _, e := range o.Effects {
		r.cells = append(r.cells, term.Cell{Text: string(e.Outcome), Style: styleOf(e.Outcome)})
	}
	return r
}

// optionRows lays out the table of options against targets, and is brief about those that hold no surprise.
func optionRows(e *report.Explanation) [][]term.Cell {
	p := e.Plan
	told := map[*options.Arg]bool{}
	for _, c := range p.Choices {
		told[c.Arg] = true
	}
	var rows []optionRow
	var everywhere optionRow
	var steering []string
	var under footnotes
	for o := range e.Options(true) {
		if under.add(o); told[o.Arg] || o.Arg.Is("--target=", "--offload-options=", "-###") {
			continue // the story of the targets has told of it
		}
		isPlain := o.Arg.Scope == nil && !slices.ContainsFunc(o.Effects, func(e planner.Effect) bool { return e.Outcome != planner.Applied })
		switch r := newOptionRow(o); {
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
		table = append(table, footnote("", "These steer the plan: "+strings.Join(steering, " "))...)
	}
	return append(table, under.rows()...)
}

// footnotes gather what is said under the table.
type footnotes struct {
	adder   string
	added   []string // the options that the user did not type
	untried int
}

func (f *footnotes) add(o report.Option) {
	if o.AddedBy != "" {
		f.adder, f.added = o.AddedBy, append(f.added, o.Text)
	}
	if o.Untried {
		f.untried++
	}
}

func (f *footnotes) rows() (rows [][]term.Cell) {
	if f.added != nil {
		rows = footnote("", f.adder+" adds these itself: "+strings.Join(slices.Compact(f.added), " "))
	}
	if f.untried > 0 {
		rows = append(rows, footnote("", "The command is too large to plan again without each option. For "+label.Count(f.untried, "option")+
			", the table goes by the words in the jobs alone, so one that only repeats a default may show as applied. --only narrows the work.")...)
	}
	return rows
}

// chosenRows gives a row to each option that holds a text.
func chosenRows(e *report.Explanation) [][]term.Cell {
	var rows []optionRow
	var under footnotes
	for o := range e.Options(true) {
		o.Notes = append(o.Notes, o.Obvious...)
		rows = append(rows, newOptionRow(o))
		under.add(o)
	}
	if rows == nil {
		return footnote("", "No option contains '"+e.Only+"'.")
	}
	return append(layOut(rows, e.Plan.Sides()), under.rows()...)
}

func layOut(rows []optionRow, targets []options.Target) [][]term.Cell {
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
			legend = append(legend, footnote("", "The column of "+name+" also holds for "+strings.Join(others, ", ")+".")...)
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

func (r optionRow) lines(columns [][]int) [][]term.Cell {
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
		lines = append(lines, footnote("    ", text)...)
	}
	return lines
}

// shareColumns returns the targets of each column, by their places.
func shareColumns(rows []optionRow, targets int) [][]int {
	var columns [][]int
	for i := range targets {
		twin := slices.IndexFunc(columns, func(column []int) bool {
			return column[0] > 0 && !slices.ContainsFunc(rows, func(r optionRow) bool { return r.cells[column[0]] != r.cells[i] })
		})
		if twin >= 0 && targets > maxColumns {
			columns[twin] = append(columns[twin], i)
		} else {
			columns = append(columns, []int{i})
		}
	}
	return columns
}

// footnote returns wrapped text that runs under the columns.
func footnote(indent, text string) [][]term.Cell {
	var lines [][]term.Cell
	for i, line := range term.Wrap(strings.Split(text, " "), " ", textWidth-len(indent)-2) {
		lines = append(lines, []term.Cell{{Text: indent + strings.Repeat("  ", min(i, 1)) + line, Style: term.Faint}})
	}
	return lines
}

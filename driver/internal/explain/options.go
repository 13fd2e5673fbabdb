package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fate"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

const (
	nameWidth   = 44 // the room for the options of one row
	mostColumns = 5  // with more targets than this, those that fare alike share a column
)

// A row is the fates of an option, or of several that fare alike, for each target.
type row struct {
	names []string
	cells []term.Cell
	notes []string
}

// optionRows lays out the table of options against targets.
func optionRows(p *planner.Plan) [][]term.Cell {
	targets := append([]options.Target{p.Host}, p.Targets...)
	rows, wordless := tabulate(p, targets)
	var table [][]term.Cell
	if len(rows) > 0 {
		table = layOut(rows, targets)
	}
	if len(wordless) > 0 {
		table = append(table, note("", "These steer the plan or add no word to a job: "+strings.Join(wordless, " "))...)
	}
	return table
}

// tabulate returns the rows, and the options that need none.
func tabulate(p *planner.Plan, targets []options.Target) (rows []row, wordless []string) {
	table := fate.New(p)
	told := map[*options.Arg]bool{}
	for _, c := range p.Choices {
		told[c.Arg] = true
	}
	var everywhere row
	for _, a := range p.Args {
		if told[a] || a.IsInput() && a.Scope == nil || a.Carries != nil || a.Is("--target=", "--offload-options=", "-###") {
			continue
		}
		fates := make([]fate.Fate, len(targets))
		for i, t := range targets {
			fates[i] = table.Of(a, t)
		}
		switch r := newRow(a, targets, fates); {
		case a.Scope == nil && (a.Is(steering[:]...) || !slices.ContainsFunc(fates, hasEffect)):
			wordless = append(wordless, a.String())
		case len(r.notes) == 0 && a.Scope == nil && !slices.ContainsFunc(r.cells, func(c term.Cell) bool { return c != applied }):
			everywhere.names, everywhere.cells = append(everywhere.names, a.String()), r.cells
		default:
			rows = append(rows, r)
		}
	}
	if everywhere.names != nil {
		rows = slices.Insert(rows, 0, everywhere)
	}
	return rows, wordless
}

// steering lists the options that choose jobs and files, so that their words tell nothing.
var steering = [...]string{"-o", "-x", "-c", "-S", "-E", "-fsyntax-only", "--offload-device-only", "--offload-host-only"}

func hasEffect(f fate.Fate) bool { return f.Why != fate.NoWord && f.Why != fate.NoJob }

var (
	applied   = term.Cell{Text: "applied", Style: term.Green}
	elsewhere = term.Cell{Text: "-", Style: term.Faint}
)

func newRow(a *options.Arg, targets []options.Target, fates []fate.Fate) row {
	r := row{names: []string{written(a)}}
	var texts []string
	targetsOf := map[string][]string{}
	reached := 0
	for i, f := range fates {
		cell, remarks := describe(a, f)
		if cell != elsewhere {
			reached++
		}
		r.cells = append(r.cells, cell)
		for _, text := range remarks {
			if targetsOf[text] == nil {
				texts = append(texts, text)
			}
			targetsOf[text] = append(targetsOf[text], targets[i].String())
		}
	}
	for _, text := range texts {
		switch names := targetsOf[text]; {
		case len(names) == reached:
		case len(names) > 1 && len(names) == len(targets)-1 && names[0] != "host":
			text = label.Devices + ": " + text
		default:
			text = label.List(names, nameWidth) + ": " + text
		}
		r.notes = append(r.notes, text)
	}
	if a.Scope != nil && len(a.Scope.Targets) == 0 {
		r.notes = append(r.notes, "the rule matches no target")
	}
	return r
}

// describe returns the cell for a fate, and what else there is to say about it.
func describe(a *options.Arg, f fate.Fate) (term.Cell, []string) {
	switch {
	case f.Outcome == fate.Elsewhere || a.Scope == nil && f.Why == fate.NoJob:
		return elsewhere, nil
	case f.Outcome == fate.Overridden:
		return term.Cell{Text: "overridden", Style: term.Yellow}, []string{"overridden by " + written(f.By)}
	case a.Scope == nil && (f.Why == fate.NoWord || f.Why == fate.NoLink):
		return term.Cell{Text: "no effect", Style: term.Faint}, nil
	case f.Outcome == fate.Dropped:
		return term.Cell{Text: "dropped", Style: term.Red}, []string{string(f.Why)}
	}
	remarks := became(a, f.Uses)
	if f.Misses == nil {
		return applied, remarks
	}
	return term.Cell{Text: "partly", Style: term.Yellow},
		append(remarks, fmt.Sprintf("misses job #%d (%s), which generates the code", f.Misses.ID, f.Misses.Tool()))
}

// became lists the words that an option turned into, tool by tool. It passes over
// the tools that it was only handed on to.
func became(a *options.Arg, uses []fate.Use) []string {
	var tools, parts []string
	for _, u := range uses {
		if slices.Contains(tools, u.Job.Tool()) {
			continue
		}
		tools = append(tools, u.Job.Tool())
		words := slices.Compact(slices.Clone(u.Words))
		switch text := strings.Join(words, " "); {
		case slices.Equal(words, a.Render()) || text == a.String():
		case u.Job.Tool() == "clang":
			parts = append(parts, "becomes "+text)
		default:
			parts = append(parts, "becomes "+text+" in "+u.Job.Tool())
		}
	}
	return parts
}

func layOut(rows []row, targets []options.Target) [][]term.Cell {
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
		if twin >= 0 && targets > mostColumns {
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

package render

import (
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// programRows lists what changes for the program.
func programRows(changes []compare.FactChange) [][]term.Cell {
	var rows [][]term.Cell
	for _, c := range changes {
		name := c.Name
		if c.Topic == planner.AboutMacros {
			name = "macro " + name
		}
		switch {
		case c.B == "":
			rows = append(rows, []term.Cell{marked(compare.Removed, name), {Text: c.A}})
		case c.A == "":
			rows = append(rows, []term.Cell{marked(compare.Added, name), {Text: c.B}})
		default:
			rows = append(rows, []term.Cell{marked(compare.Changed, name), {Text: c.A + " -> " + c.B}})
		}
	}
	return rows
}

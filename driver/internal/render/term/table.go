package term

import (
	"bufio"
	"strings"
	"unicode/utf8"

	"github.com/offdrv/offdrv/options/spell"
)

// A Cell is text in a table. Its style may be empty.
type Cell struct {
	Text  string
	Style Style
}

// Table writes rows in aligned columns, each row after the indent. A row's last
// cell does not widen its column, so a row of one cell can run under the others.
// The text is made [spell.Safe].
func (c Colour) Table(w *bufio.Writer, indent string, rows [][]Cell) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(spell.Safe(cell.Text)))
		}
	}
	for _, row := range rows {
		gap := indent
		for i, cell := range row {
			text := spell.Safe(cell.Text)
			if text != "" {
				w.WriteString(gap + c.Paint(cell.Style, text))
				gap = ""
			}
			if i < len(row)-1 {
				gap += strings.Repeat(" ", widths[i]-utf8.RuneCountInString(text)+2)
			}
		}
		w.WriteByte('\n')
	}
}

// Wrap joins items with a separator into lines of at most width bytes. It never
// breaks an item.
func Wrap(items []string, separator string, width int) []string {
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(separator)+len(item) <= width {
			lines[last] += separator + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// Section writes a table under a title, after a blank line. It writes nothing if there are no rows.
func (c Colour) Section(w *bufio.Writer, title string, rows [][]Cell) {
	if len(rows) > 0 {
		w.WriteString("\n" + c.Paint(Bold, spell.Safe(title)) + "\n")
		c.Table(w, "  ", rows)
	}
}

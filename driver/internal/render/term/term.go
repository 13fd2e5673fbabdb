// Package term holds what every text view needs: colour, tables and JSON that is safe for a terminal.
package term

// A Style is the parameters of an ANSI escape.
type Style string

// The styles.
const (
	Bold    Style = "1"
	Faint   Style = "2"
	Red     Style = "1;31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "1;35"
	Cyan    Style = "36"
)

// Colour says whether output may be coloured.
type Colour bool

// Paint returns text in a style, or as it is if colour is off.
func (c Colour) Paint(s Style, text string) string {
	if !c || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

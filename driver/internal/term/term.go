// Package term holds what every text view needs: colour, and a way to show
// users' text that a terminal will not act on.
package term

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns text with its control characters, and any bytes that are not
// UTF-8, written as escapes.
func Safe(text string) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		if unsafe(r) {
			char = strings.Trim(strconv.QuoteToASCII(char), `"`)
		}
		safe.WriteString(char)
		text = text[size:]
	}
	return safe.String()
}

func unsafe(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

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

package spell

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

// SafeLines is [Safe] for text of several lines, whose line ends stay.
func SafeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

func unsafe(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

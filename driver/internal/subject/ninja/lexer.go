package ninja

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxLineBytes is the limit on one statement, and on the value of one variable.
const maxLineBytes = 32 << 20

var errTooLong = errors.New("a line or a value passes the limit of 32 MiB")

// A lexer yields the statements of one file, with continued lines joined.
type lexer struct {
	lines  *bufio.Scanner
	number int // of the last line read
	start  int // the line on which the last statement starts
}

func newLexer(r io.Reader) *lexer {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	return &lexer{lines: lines}
}

// next returns the next line that is no comment, or [io.EOF]. It keeps the line's indent.
func (l *lexer) next() (string, error) {
	var joined strings.Builder
	continued := false
	for l.lines.Scan() {
		line := l.lines.Text()
		l.number++
		if strings.Contains(line, "\r") {
			l.start = l.number
			return "", errors.New("a carriage return with no line feed; Ninja's lines end in LF or CRLF")
		}
		if continued {
			line = strings.TrimLeft(line, " ")
		} else if l.start = l.number; strings.HasPrefix(strings.TrimLeft(line, " "), "#") {
			continue
		}
		// "$$" is a dollar sign, so only an odd number of them escapes the line end.
		continued = (len(line)-len(strings.TrimRight(line, "$")))%2 == 1
		if !continued && joined.Len() == 0 {
			return line, nil
		}
		if !continued {
			return joined.String() + line, nil
		}
		if joined.WriteString(line[:len(line)-1]); joined.Len() > maxLineBytes {
			return "", errTooLong
		}
	}
	switch err := l.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		l.start = l.number + 1
		return "", errTooLong
	case err != nil:
		return "", err
	case continued:
		return "", errors.New("the file ends after a '$' that continues the line")
	}
	return "", io.EOF
}

// nameLength returns the length of the name that text starts with. Only a
// name in braces or at the start of a line may have dots.
func nameLength(text string, dots bool) int {
	for i := range len(text) {
		c := text[i]
		if !('a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.' && dots) {
			return i
		}
	}
	return len(text)
}

// cutName returns the name that text starts with, and what follows the spaces after it.
func cutName(text string) (name, rest string) {
	n := nameLength(text, true)
	return text[:n], strings.TrimLeft(text[n:], " ")
}

// cutBinding reads "name = value".
func cutBinding(line string) (name, value string, ok bool) {
	name, rest := cutName(strings.TrimLeft(line, " "))
	value, ok = strings.CutPrefix(rest, "=")
	return name, strings.TrimLeft(value, " "), ok && name != ""
}

// cutPaths returns the paths, not yet expanded, that stand before a colon, a bar or the end of the text.
func cutPaths(text string) (paths []string, rest string) {
	start := 0
	for i := 0; ; i++ {
		if i+1 < len(text) && text[i] == '$' {
			i++
			continue
		}
		if i < len(text) && text[i] != ' ' && text[i] != ':' && text[i] != '|' {
			continue
		}
		if i > start {
			paths = append(paths, text[start:i])
		}
		if i == len(text) || text[i] != ' ' {
			return paths, text[i:]
		}
		start = i + 1
	}
}

// cutEscape reads what follows a dollar sign: either a character that stands for itself, or a variable's name.
func cutEscape(text string) (literal, variable, rest string, err error) {
	if text != "" && strings.IndexByte("$ :", text[0]) >= 0 {
		return text[:1], "", text[1:], nil
	}
	if inner, ok := strings.CutPrefix(text, "{"); ok {
		if n := nameLength(inner, true); n > 0 && strings.HasPrefix(inner[n:], "}") {
			return "", inner[:n], inner[n+1:], nil
		}
	}
	if n := nameLength(text, false); n > 0 {
		return "", text[:n], text[n:], nil
	}
	return "", "", "", fmt.Errorf("bad escape '$%.10s'; a dollar sign is written '$$'", text)
}

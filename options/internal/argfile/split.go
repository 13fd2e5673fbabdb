package argfile

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/google/shlex"
)

const blanks = " \t\r\n"

var (
	errNotText  = errors.New("it is not UTF-8 text")
	errUnclosed = errors.New("a quote is not closed, or a backslash ends it")
)

func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

func isBlank(r rune) bool { return r <= ' ' && strings.ContainsRune(blanks, r) }

// Split splits text into words as a POSIX shell would, but expands nothing and
// knows no comments.
func Split(text string) ([]string, error) {
	if !isText(text) {
		return nil, errNotText
	}
	if !strings.ContainsAny(text, `"'\`) {
		// Most commands of a large build have no quotes, and shlex is slow.
		return strings.FieldsFunc(text, isBlank), nil
	}
	words, err := shlex.Split(forShlex(text, nil))
	if err != nil {
		return nil, errUnclosed
	}
	return words, nil
}

// A commentEnd returns where the comment that starts at an offset ends.
type commentEnd func(start int) int

// endOfLine is where a comment in text ends, unless something has joined its lines.
func endOfLine(text string) commentEnd {
	return func(start int) int {
		comment, _, _ := strings.Cut(text[start:], "\n")
		return start + len(comment)
	}
}

// shellWords is [Split] for text with comments, a word at a time.
func shellWords(text string, end commentEnd) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lexer := shlex.NewLexer(strings.NewReader(forShlex(text, end)))
		for {
			word, err := lexer.Next()
			if err == io.EOF || !yield(word, err) || err != nil {
				return
			}
		}
	}
}

// forShlex rewrites the places where shlex differs from a shell. It would drop a
// backslash in "C:\rocm", keep a line break that a backslash continues, and take
// a value such as #fff for a comment. With a nil end there are no comments.
func forShlex(text string, end commentEnd) string {
	out := make([]byte, 0, len(text)+len(text)/8)
	var quote byte // the open quote, if any
	inWord := false
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
		case quote == '\'' && c != quote:
		case c == '\\' && (strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "\r\n")):
			i += 1 + strings.IndexByte(rest, '\n')
			continue
		case c == '\\' && rest != "":
			if quote != 0 && !strings.Contains("$`\"\\", rest[:1]) {
				out = append(out, '\\')
				break
			}
			out, inWord = append(out, c, rest[0]), true
			i++
			continue
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' && !inWord && end != nil && startsComment(rest):
			i = end(i) - 1
			continue
		case c == '#':
			out = append(out, '\\')
		}
		out, inWord = append(out, c), !isBlank(rune(c))
	}
	return string(out)
}

// startsComment reports whether the # before rest stands alone, or among others of its kind.
func startsComment(rest string) bool {
	rest = strings.TrimLeft(rest, "#")
	return rest == "" || isBlank(rune(rest[0]))
}

package argfile

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"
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
	// shlex is slow, and most words of a large build's commands do not need it.
	words := make([]string, 0, strings.Count(text, " ")+1)
	for text != "" {
		end, quoted, hard := wordEnd(text)
		switch word := text[:end]; {
		case hard:
			more, err := splitByShlex(word)
			if err != nil {
				return nil, err
			}
			words = append(words, more...)
		case quoted:
			words = append(words, strings.ReplaceAll(word, `"`, ""))
		case word != "":
			words = append(words, word)
		}
		text = text[min(end+1, len(text)):]
	}
	return words, nil
}

// wordEnd finds the first blank that is not quoted. The text before it is hard
// if it has more to it than pairs of double quotes.
func wordEnd(text string) (end int, quoted, hard bool) {
	var quote byte
	for ; end < len(text); end++ {
		switch c := text[end]; {
		case c > '\'' && c != '\\':
		case c == '\\' && quote != '\'':
			if hard, end = true, end+1; strings.HasPrefix(text[end:], "\r\n") {
				end++
			}
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote, quoted, hard = c, true, hard || c == '\''
		case isBlank(rune(c)):
			return end, quoted, hard
		}
	}
	return len(text), quoted, hard || quote != 0
}

func splitByShlex(text string) ([]string, error) {
	text, _ = forShlex(text, nil)
	words, err := shlex.Split(text)
	if err != nil {
		return nil, errUnclosed
	}
	return words, nil
}

// A commentEnd returns where the comment that starts with the # at an offset ends, or
// that offset if none does. A # starts one if it stands alone, or first on its line.
type commentEnd func(start int, alone bool) int

// endOfLine is where a comment ends in one line that does not start with a #.
func endOfLine(text string) commentEnd {
	return func(start int, alone bool) int {
		if alone {
			return len(text)
		}
		return start
	}
}

// shlexWords yields the words of what [forShlex] returns.
func shlexWords(text string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lexer := shlex.NewLexer(strings.NewReader(text))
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
// It also returns a letter or digit whose backslash is dropped, or "".
func forShlex(text string, end commentEnd) (_, escaped string) {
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
			if next := rune(rest[0]); next < utf8.RuneSelf && (unicode.IsLetter(next) || unicode.IsDigit(next)) {
				escaped = rest[:1]
			}
			out, inWord = append(out, c, rest[0]), true
			i++
			continue
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#':
			if !inWord && end != nil {
				if after := end(i, standsAlone(rest)); after > i {
					i = after - 1
					continue
				}
			}
			out = append(out, '\\')
		}
		out, inWord = append(out, c), !isBlank(rune(c))
	}
	return string(out), escaped
}

// standsAlone reports whether the # before rest stands alone, or among others of its kind.
func standsAlone(rest string) bool {
	rest = strings.TrimLeft(rest, "#")
	return rest == "" || isBlank(rune(rest[0]))
}

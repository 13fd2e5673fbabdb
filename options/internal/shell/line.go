package shell

import (
	"strings"
	"unicode"

	"github.com/offdrv/offdrv/options/internal/argfile"
)

// A Command is one simple command of a shell line.
type Command struct {
	Words      []string
	Start, End int    // where its words stand in the line
	Unexpanded string // its first $VARIABLE, $(command) or `command`, which only a shell could expand
}

// Commands parts a line at &&, ||, ;, |, parentheses and line ends, and splits
// each command into words. Redirections and comments are left out.
func Commands(line string, windows bool) ([]Command, error) {
	if !strings.ContainsAny(line, "&|;()<>#$`\n") {
		c := Command{End: len(line)}
		return appendCommand(nil, c, line, windows)
	}
	s := scanner{line: line, windows: windows}
	var commands []Command
	for s.at < len(line) {
		c, text := s.command()
		var err error
		if commands, err = appendCommand(commands, c, text, windows); err != nil {
			return nil, err
		}
	}
	return commands, nil
}

func appendCommand(commands []Command, c Command, text string, windows bool) (_ []Command, err error) {
	if windows {
		c.Words = argfile.SplitWindows(text)
	} else if c.Words, err = argfile.Split(text); err != nil {
		return nil, err
	}
	if len(c.Words) == 0 {
		return commands, nil
	}
	return append(commands, c), nil
}

// A scanner finds the operators of a line, which count only outside quotes.
type scanner struct {
	line    string
	windows bool
	at      int
}

// command returns the next command, and its text without redirections.
func (s *scanner) command() (c Command, _ string) {
	var text []byte
	for c.Start, c.End = s.at, s.at; s.at < len(s.line); {
		rest, wordStart := s.line[s.at:], len(text) == 0 || isSpace(text[len(text)-1])
		switch {
		case s.continuation() > 0:
			s.at += s.continuation()
			text = append(text, ' ')
		case s.redirection(wordStart) > 0:
			s.at += s.redirection(wordStart)
			s.skipWord()
		case wordStart && rest[0] == '#' && !s.windows:
			s.at += strings.IndexByte(rest+"\n", '\n')
		case s.isOperator(rest[0]):
			s.at++
			return c, string(text)
		default:
			piece := rest[:s.piece()]
			if c.Unexpanded == "" {
				c.Unexpanded = s.unexpanded(piece)
			}
			if text, s.at = append(text, s.whole(piece)...), s.at+len(piece); !isSpace(piece[0]) {
				c.End = s.at
			}
		}
	}
	return c, string(text)
}

func isSpace(c byte) bool { return strings.IndexByte(Space, c) >= 0 }

func (s *scanner) isOperator(c byte) bool {
	return c == '&' || c == '|' || c == '\n' || !s.windows && (c == ';' || c == '(' || c == ')')
}

// continuation returns the length of the mark that joins two lines, or 0.
func (s *scanner) continuation() int {
	mark := `\`
	if s.windows {
		mark = "^"
	}
	if rest, ok := strings.CutPrefix(s.line[s.at:], mark); ok && strings.HasPrefix(strings.TrimPrefix(rest, "\r"), "\n") {
		return strings.IndexByte(rest, '\n') + 2
	}
	return 0
}

// redirection returns the length of an operator such as >, 2>& or &>>, or 0.
func (s *scanner) redirection(wordStart bool) int {
	rest := s.line[s.at:]
	if len(rest) > 1 && (rest[0] == '&' || wordStart && '0' <= rest[0] && rest[0] <= '9') {
		rest = rest[1:]
	}
	if rest[0] != '<' && rest[0] != '>' {
		return 0
	}
	return len(s.line) - s.at - len(strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, "<>"), "&"), " \t"))
}

func (s *scanner) skipWord() {
	for s.at < len(s.line) && !isSpace(s.line[s.at]) && !s.isOperator(s.line[s.at]) {
		s.at += s.piece()
	}
}

// piece returns the length of what stands next and holds no operator: a quoted
// text, a substitution, an escaped character, or a plain one.
func (s *scanner) piece() int {
	rest := s.line[s.at:]
	switch c := rest[0]; {
	case c == '"':
		return s.through(1, '"', true)
	case c == '\\' && len(rest) > 1 && (!s.windows || rest[1] == '"' || rest[1] == '\\'):
		return 2
	case s.windows:
	case c == '\'' || c == '`':
		return s.through(1, c, false)
	case strings.HasPrefix(rest, "$("):
		return s.through(2, ')', false)
	case c == '$':
		return len(rest) - len(strings.TrimLeftFunc(rest[1:], isNameRune))
	}
	return 1
}

func isNameRune(r rune) bool {
	return r == '_' || r == '{' || r == '}' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// through returns the length up to and with a closing character, or that of the rest.
func (s *scanner) through(open int, closing byte, escapes bool) int {
	rest := s.line[s.at:]
	for i := open; i < len(rest); i++ {
		if rest[i] == closing {
			return i + 1
		} else if escapes && rest[i] == '\\' {
			i++
		}
	}
	return len(rest)
}

// whole keeps a `command` or $(command) in one word.
func (s *scanner) whole(piece string) string {
	if piece[0] != '"' && s.unexpanded(piece) != "" {
		return QuoteForSplit(piece)
	}
	return piece
}

// unexpanded returns a piece if a shell would replace it, and else "".
func (s *scanner) unexpanded(piece string) string {
	if s.windows || len(piece) < 2 {
		return ""
	}
	if inner := strings.TrimPrefix(piece, `"`); inner[0] == '$' && piece != `"$"` || inner[0] == '`' {
		return piece
	}
	return ""
}

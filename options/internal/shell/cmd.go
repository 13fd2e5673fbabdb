package shell

import (
	"strings"

	"github.com/offdrv/offdrv/options/internal/argfile"
)

// cmdLine reads a script for cmd.exe, whose commands end at &, | and line ends.
func (w *walker) cmdLine() {
	s := &scope{}
	for at := 0; at < len(w.script) && w.err == nil; {
		text, end, next := cmdCommand(w.script, at)
		c := Command{Words: argfile.SplitWindows(text), Before: w.script[:at], After: w.script[end:]}
		for i, word := range c.Words {
			if hasCmdVariable(word) {
				c.Unexpanded = append(c.Unexpanded, i)
			}
		}
		w.add(c, s)
		at = next
	}
}

// cmdCommand returns the text of the command at an offset without its
// redirections, where its words end, and where the next command starts.
func cmdCommand(script string, at int) (_ string, end, next int) {
	var text []byte
	for end = at; at < len(script) && !isCmdOperator(script[at]); {
		rest := script[at:]
		if n := cmdContinuation(rest); n > 0 {
			at += n
		} else if n := cmdRedirection(rest, len(text) == 0 || isSpace(text[len(text)-1])); n > 0 {
			at += n
		} else {
			n = cmdPiece(rest)
			text, at = append(text, rest[:n]...), at+n
			if !isSpace(rest[0]) {
				end = at
			}
		}
	}
	return string(text), end, at + 1
}

func isSpace(c byte) bool { return strings.IndexByte(Space, c) >= 0 }

func isCmdOperator(c byte) bool { return c == '&' || c == '|' || c == '\n' }

// cmdContinuation returns the length of a mark that joins two lines, or 0. The backquote is PowerShell's.
func cmdContinuation(text string) int {
	if (text[0] == '^' || text[0] == '`') && strings.HasPrefix(strings.TrimPrefix(text[1:], "\r"), "\n") {
		return strings.IndexByte(text, '\n') + 1
	}
	return 0
}

// cmdRedirection returns the length of a redirection such as >log or 2>&1, or 0.
func cmdRedirection(text string, wordStart bool) int {
	rest := text
	if wordStart && len(rest) > 1 && '0' <= rest[0] && rest[0] <= '9' {
		rest = rest[1:]
	}
	if rest[0] != '<' && rest[0] != '>' {
		return 0
	}
	rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, "<>"), "&"), " \t")
	for rest != "" && !isSpace(rest[0]) && !isCmdOperator(rest[0]) {
		rest = rest[cmdPiece(rest):]
	}
	return len(text) - len(rest)
}

// cmdPiece returns the length of a quoted text, an escaped character or a plain one.
func cmdPiece(text string) int {
	if strings.HasPrefix(text, `\"`) || strings.HasPrefix(text, `\\`) {
		return 2
	}
	if text[0] != '"' {
		return 1
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			return i + 1
		} else if text[i] == '\\' {
			i++
		}
	}
	return len(text)
}

// hasCmdVariable reports whether a word holds a %VARIABLE%.
func hasCmdVariable(word string) bool {
	_, rest, _ := strings.Cut(word, "%")
	name, _, closed := strings.Cut(rest, "%")
	return closed && len(name) > 2 && IsAssignment(name+"=")
}

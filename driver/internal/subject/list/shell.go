package list

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
)

// commands divides a text at the line ends and the shell's operators outside quotes.
// A ';' before an arch is part of a list whose quotes were lost.
func commands(text string) (all []string) {
	start, quote := 0, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote != 0 && c != '\n':
		case c == '"' || c == '\'':
			quote = c
		case c == '\n' || c == '&' || c == '|' || c == ';' && !looksLikeArch(firstItem(text[i+1:])):
			all, start, quote = append(all, text[start:i]), i+1, 0
		}
	}
	return append(all, text[start:])
}

func firstItem(text string) string { return text[:strings.IndexAny(head(text, 40)+" ", " \t\n;\"'")] }

// lastCommand returns the words of the command that a text ends in, without the keywords before it.
func lastCommand(text string) []string {
	all := commands(text)
	words := strings.Fields(strings.ToLower(all[len(all)-1]))
	for len(words) > 0 && slices.Contains([]string{"run", "run:", "-", "$", "then", "else", "do", "{"}, words[0]) {
		words = words[1:]
	}
	return words
}

// isPrinted reports whether a name is in a message. What goes to a file or a pipe may be a real setting.
func isPrinted(before, after string) bool {
	words := lastCommand(before)
	rest, _, _ := strings.Cut(after, "\n")
	if len(words) == 0 || strings.ContainsAny(strings.NewReplacer(">&2", "", "||", "").Replace(rest), ">|") {
		return false
	}
	return slices.Contains([]string{"echo", "@echo", "printf", "write-host"}, words[0]) || spell.HasPrefix(words[0], "message(", "print(")
}

// unsets reports whether the name after a text is removed from the environment, or from CMake's variables.
func unsets(before string) bool {
	words := lastCommand(before)
	return len(words) > 0 && spell.HasPrefix(words[0], "unset", "remove-item") || hasSuffix(before, "env -u ", "--unset=")
}

// inTwoCMakeCalls reports whether two assignments are -D flags of different commands.
func inTwoCMakeCalls(text string, a, b assignment) bool {
	if !a.define || !b.define {
		return false
	}
	first, second := min(a.at, b.at), max(a.at, b.at)
	lineStart := strings.LastIndexByte(text[:first], '\n') + 1
	return len(commands(text[lineStart:first])) != len(commands(text[lineStart:second])) || strings.Contains(text[first:second], " cmake ")
}

// isBeforeCMake reports whether an assignment is in the environment of a cmake command, as in NAME=8.0 cmake .
func isBeforeCMake(text string, a assignment) bool {
	words := outsideQuotes(commands(head(text[a.at:], 2*maxValue))[0])
	i := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	return i >= 0 && spell.Program(words[i]) == "cmake"
}

// joinLines removes each backslash that ends a line, and that line end. Outside quotes,
// the spaces around them become one, as in a Makefile.
func joinLines(text string) string {
	if !strings.Contains(text, "\\\n") {
		return text
	}
	var joined strings.Builder
	quote, skipSpaces := rune(0), false
	for line := range strings.Lines(text) {
		line, continues := strings.CutSuffix(line, "\\\n")
		if trimmed := strings.TrimLeft(line, " \t"); skipSpaces && trimmed != line {
			if line = trimmed; !strings.HasSuffix(joined.String(), " ") {
				line = " " + line
			}
		}
		for _, c := range line {
			if c == quote || c == '\n' {
				quote = 0
			} else if quote == 0 && (c == '"' || c == '\'') {
				quote = c
			}
		}
		joined.WriteString(line)
		skipSpaces = continues && quote == 0
	}
	return joined.String()
}

// withoutBracketComments removes CMake's #[[ ]] and #[=[ ]=].
func withoutBracketComments(text string) string {
	var kept strings.Builder
	for {
		before, after, found := strings.Cut(text, "#[")
		if !found {
			return kept.String() + text
		}
		kept.WriteString(before)
		body := strings.TrimLeft(after, "=")
		// With a second '#' the bracket opens nothing, which is how people turn such a comment off.
		if strings.HasPrefix(body, "[") && !strings.HasSuffix(before, "#") {
			if _, rest, closed := strings.Cut(body, "]"+after[:len(after)-len(body)]+"]"); closed {
				text = rest
				continue
			}
			return kept.String()
		}
		kept.WriteString("#[")
		text = after
	}
}

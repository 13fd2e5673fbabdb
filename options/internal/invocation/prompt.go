package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// isStamp reports whether a word is a time, or the number of a step, as logs put before each line.
func isStamp(word string) bool {
	word = strings.TrimPrefix(word, "#")
	return word != "" && '0' <= word[0] && word[0] <= '9' && strings.Trim(word, "0123456789:.-+TZ") == ""
}

// cutPrompt returns a pasted line without the prompt or stamps before it, which
// a shell would take for its own syntax. It reports whether the prompt is Windows's.
func cutPrompt(line string) (rest string, windows bool) {
	for {
		line = strings.TrimLeft(line, " \t")
		first, after, _ := strings.Cut(line, " ")
		folder, command, redirects := strings.Cut(strings.TrimPrefix(line, "PS "), ">")
		switch {
		case after == "":
			return line, false
		case isStamp(first), first == ">", first[0] == '(' && strings.HasSuffix(first, ")") && !isShellOperator(after):
			line = after
		case projectLength(first) > 0:
			line = line[projectLength(first):]
		case first[0] == '!': // in a notebook
			line = line[1:]
		case first[0] == '[' && !strings.Contains(first, "]") && endsPrompt(after) > 0:
			return after[endsPrompt(after):], false
		case redirects && spell.IsWindowsPath(folder) && !strings.HasSuffix(folder, " ") && !strings.Contains(folder, " -"):
			return command, true
		default:
			return line, false
		}
	}
}

// projectLength returns the length of the "12>" that MSBuild puts before a line, or 0.
func projectLength(word string) int {
	if rest := strings.TrimLeft(word, "0123456789"); rest != word && strings.HasPrefix(rest, ">") && !strings.HasPrefix(rest, ">&") && !strings.HasPrefix(rest, ">/") {
		return len(word) - len(rest) + 1
	}
	return 0
}

// frames are the messages in which tools quote a command that failed.
var frames = [...]struct{ opens, closes string }{
	{`: The command "`, `" exited with code`}, // MSBuild
	{"failed to execute:", ""},                // hipcc
}

// cutFrame returns the command that a tool's message quotes, and the text after it. Any other line is returned whole.
func cutFrame(line string) (command, after string) {
	for _, f := range &frames {
		before, rest, ok := strings.Cut(line, f.opens)
		if end := strings.LastIndex(rest, f.closes); ok && end >= 0 && !strings.Contains(before, " -") {
			return rest[:end], rest[end:]
		}
	}
	return line, ""
}

// labelLength returns how many words that are no options stand before a compiler, if the
// first is nothing that offdrv knows: "Running command:", "FAILED: a.o", "ssh node". Else it is 0.
func labelLength(words []string) int {
	const longest = 8
	end := slices.IndexFunc(words[:min(len(words), longest)], func(word string) bool {
		return strings.HasPrefix(word, "-") || programOf(word).isCompiler() || isWrapper(word) || IsLauncher(word)
	})
	if end <= 0 || strings.HasPrefix(words[end], "-") || !isProgram(words[0]) || programOf(words[0]).kind != options.Guessed {
		return 0
	}
	return end
}

func isShellOperator(text string) bool { return strings.IndexAny(text, "&|;") == 0 }

// endsPrompt returns the length of the "src]$ " that ends a prompt such as "[me@node src]$ ", or 0.
func endsPrompt(text string) int {
	if word, _, _ := strings.Cut(text, " "); strings.HasSuffix(word, "]$") || strings.HasSuffix(word, "]#") {
		return len(word)
	}
	return 0
}

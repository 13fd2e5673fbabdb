package invocation

import "strings"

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
		case first[0] == '!': // in a notebook
			line = line[1:]
		case first[0] == '[' && !strings.Contains(first, "]") && endsPrompt(after) > 0:
			return after[endsPrompt(after):], false
		case redirects && isWindowsPath(folder) && !strings.HasSuffix(folder, " ") && !strings.Contains(folder, " -"):
			return command, true
		default:
			return line, false
		}
	}
}

func isShellOperator(text string) bool { return strings.IndexAny(text, "&|;") == 0 }

// endsPrompt returns the length of the "src]$ " that ends a prompt such as "[me@node src]$ ", or 0.
func endsPrompt(text string) int {
	if word, _, _ := strings.Cut(text, " "); strings.HasSuffix(word, "]$") || strings.HasSuffix(word, "]#") {
		return len(word)
	}
	return 0
}

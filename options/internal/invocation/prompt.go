package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// A pastedLine is a shell line, told from the text that a log or a terminal put around it.
type pastedLine struct {
	script string
	folder string // that of a Windows prompt
	quoted bool   // a message quotes it, so the log may have shown it before
}

func unwrap(text string) (p pastedLine) {
	if words := pythonList(text); words != nil {
		return pastedLine{script: diag.Shell(words...), quoted: strings.Contains(text, "Command ")}
	}
	framed, quoted := cutFrame(text)
	p.script, p.folder = cutPrompt(framed)
	p.script, p.quoted = withStandIns(p.script), quoted
	return p
}

// frames are the messages in which tools quote a command.
var frames = [...]struct{ opens, closes string }{
	{`: The command "`, `" exited with code`}, // MSBuild
	{"failed to execute:", ""},                // hipcc
	{"Command '", "' returned non-zero"},      // Python
	{"error executing ", ""},                  // Bazel
	{`process "`, `" did not complete`},       // Docker, as are the rest
	{"The command '", "' returned a non-zero"},
	{"> [", ":"},
	{"| >>> RUN ", ""},
}

// cutFrame returns the command that a tool's message quotes. Any other line is returned whole.
func cutFrame(line string) (command string, quoted bool) {
	for _, f := range &frames {
		before, rest, ok := strings.Cut(line, f.opens)
		if ok && f.opens == "> [" {
			_, rest, ok = strings.Cut(rest, "] RUN ")
		}
		if end := strings.LastIndex(rest, f.closes); ok && end >= 0 && !strings.Contains(before, " -") {
			return rest[:end], true
		}
	}
	if end := strings.LastIndex(line, " (TaskId:"); end >= 0 { // MSBuild's most detailed log
		return line[:end], false
	}
	return line, false
}

// pythonList returns the words of a command that a line holds as Python prints a list, or nil.
func pythonList(line string) (words []string) {
	start := strings.Index(line, "['")
	if start < 0 {
		start = strings.Index(line, "'('")
	}
	if start < 0 || strings.Contains(line[:start], " -") || strings.Contains(line[:start], "\n") {
		return nil
	}
	for rest := line[start+1:]; ; {
		i := strings.IndexAny(rest, `'"]`)
		if i < 0 {
			return nil
		}
		if rest[i] == ']' || strings.HasSuffix(rest[:i], ")") {
			break
		}
		var word string
		word, rest = cutPythonString(rest[i:])
		words = append(words, word)
	}
	if len(words) < 2 || rankOf(Command{Program: prefixLength(words)}.with(words)) < flagged {
		return nil
	}
	return words
}

// cutPythonString reads the quoted string that a text starts with.
func cutPythonString(text string) (value, rest string) {
	var out []byte
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return string(out), text[i+1:]
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out), ""
}

// cutPrompt returns a line without the prompt or stamps before it, which a shell
// would take for its own syntax. If the prompt is Windows's, it returns its folder too.
func cutPrompt(line string) (rest, folder string) {
	const maxStamps = 16
	for range maxStamps {
		line = strings.TrimLeft(line, " \t")
		start := line[:min(len(line), maxPromptLength)]
		folder, _, redirects := strings.Cut(strings.TrimPrefix(start, "PS "), ">")
		if redirects && spell.IsWindowsPath(folder) && !strings.HasSuffix(folder, " ") && !strings.Contains(folder, " -") {
			return line[strings.IndexByte(line, '>')+1:], folder
		}
		n := stampLength(start)
		// A shell would take the label for the program in place of cd, or its # for a comment.
		if label := textBeforeCommand(start); n == 0 && (strings.Contains(label, " #") || spell.HasPrefix(start[len(label):], "cd ", "(cd ")) {
			n = len(label)
		}
		if n == 0 {
			break
		}
		line = line[n:]
	}
	return line, ""
}

const maxPromptLength = 400

// textBeforeCommand returns a label of any form that stands before a compiler or a cd, or "".
// It ends in a colon, as "node make[7]: " does.
func textBeforeCommand(line string) string {
	for end := 0; ; {
		i := strings.Index(line[end:], ": ")
		if i < 0 || strings.ContainsAny(line[end:end+i], `"'=;&|`+"\n") || strings.Contains(line[end:end+i], " -") {
			return ""
		}
		rest := strings.TrimLeft(line[end+i+1:], " ")
		end = len(line) - len(rest)
		if next, _, _ := strings.Cut(rest, " "); next == "cd" || next == "(cd" || isCompilerName(next) || IsLauncher(next) {
			return line[:end]
		}
	}
}

// stampLength returns the length of the one stamp or prompt that a line starts with, or 0.
func stampLength(line string) int {
	line, _, _ = strings.Cut(line, "\n")
	first, after, _ := strings.Cut(line, " ")
	switch {
	case after == "":
		return 0
	case jobLength(line) > 0:
		return jobLength(line)
	case isStamp(first), isStreamMark(first), strings.Trim(first, "+|>=$%") == "", slices.Contains([]string{"RUN", "DEBUG", "INFO", "TRACE"}, first),
		first[0] == '(' && strings.HasSuffix(first, ")") && strings.IndexAny(after, "&|;") != 0, // a conda environment
		strings.HasSuffix(first, ">") && !strings.ContainsAny(first, "=<"),                      // a Nix package
		strings.HasSuffix(first, "$") && first != "#$" || strings.HasSuffix(first, "#") && strings.Contains(first, "@"):
		return len(first)
	case projectLength(first) > 0:
		return projectLength(first)
	case first[0] == '!': // in a notebook
		return 1
	case strings.HasPrefix(line, "##[group]Run "):
		return len("##[group]Run ")
	case strings.HasPrefix(line, "##["), first[0] == '[' && strings.Trim(first, "[") != "" && first[1] != '\'', strings.HasPrefix(line, "[ ") && isProgress(line):
		return strings.IndexByte(line, ']') + 1
	case strings.HasPrefix(strings.TrimLeft(after, " "), "| ") && !strings.ContainsAny(first, "=/") && programOf(first).name == first && !isWrapper(first) && !programOf(first).isCompiler():
		return len(first) // a service of Docker Compose
	}
	return 0
}

// isStamp reports whether a word is a time, or the number of a step, as logs put before each line.
func isStamp(word string) bool {
	word = strings.TrimPrefix(word, "#")
	return word != "" && '0' <= word[0] && word[0] <= '9' && strings.Trim(word, "0123456789:.,-+/TZ") == ""
}

// isStreamMark reports whether a word is the "01O" or "00E" that GitLab puts after a time.
func isStreamMark(word string) bool {
	return len(word) == 3 && isStamp(word[:2]) && (word[2] == 'O' || word[2] == 'E')
}

// isProgress tells "[ 50%]" and "[ 1/20]" from the shell's test.
func isProgress(line string) bool {
	inside, _, _ := strings.Cut(line[1:], "]")
	return strings.Trim(inside, " 0123456789%/.") == "" || strings.Contains(inside, "%")
}

// jobLength returns the length of the job and step that "gh run view --log" puts before a time, or 0.
func jobLength(line string) int {
	fields := strings.SplitN(line, "\t", 3)
	if len(fields) < 3 {
		return 0
	}
	if stamp, _, _ := strings.Cut(fields[2], " "); !isStamp(stamp) {
		return 0
	}
	return len(line) - len(fields[2])
}

// projectLength returns the length of the "12>" or "12:3>" that MSBuild puts before a line, or 0.
func projectLength(word string) int {
	rest := strings.TrimLeft(word, "0123456789:")
	if rest == word || !strings.HasPrefix(rest, ">") || spell.HasPrefix(rest, ">&", ">/dev/") {
		return 0
	}
	return len(word) - len(rest) + 1
}

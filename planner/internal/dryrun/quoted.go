package dryrun

import (
	"path"
	"slices"
	"strings"
)

// readQuoted reads a line of a -### listing, and reports whether it is one.
func (r *reader) readQuoted(line string) bool {
	start := strings.IndexByte(line, '"')
	if start < 0 || strings.Contains(line, `"-###"`) { // a script may echo the command itself
		return false
	}
	prefix, text := line[:start], strings.TrimRight(line[start:], " \t")
	indent := indentOf(prefix)
	followsJob := r.previous.format == quotedJob
	words, whole := unquote(text)
	switch {
	case r.isNVCCs && r.jobIndent < 0, whole && !followsJob && indent < r.jobIndent:
		return false // a script's echo of a command, which the driver would have listed otherwise
	case !r.isPrefix(prefix) && !(followsJob && isTornEnd(prefix, text)) && !strings.Contains(text, `"-cc1" "`) && !strings.Contains(text, `"-fc1" "`):
		return false
	case whole && isJob(words) && r.isPrefix(prefix) && !(followsJob && indent < r.previous.indent):
		if r.addJob(prefix, text, words); !isComplete(words) {
			r.damaged(r.line, wrapped)
		}
	case strings.Contains(text, `" -cc1 `), strings.Contains(text, `" -fc1 `):
		r.damaged(r.line, "a job has words without quotes, as -v prints them")
	case followsJob && (!r.isPrefix(prefix) || slices.ContainsFunc(words, isArgument) && (whole || strings.Contains(text, `" "`))):
		r.damaged(r.line-1, wrapped)
	case strings.Contains(text, `" "-`) && (!whole || len(words) > 2):
		r.damaged(r.line, wrapped)
	default:
		return false
	}
	r.current = listed{quotedJob, indent}
	return true
}

// isTornEnd reports whether a line starts in the middle of a quoted word.
func isTornEnd(prefix, text string) bool {
	return !strings.HasSuffix(prefix, " ") && (text == `"` || strings.HasPrefix(text, `" "`))
}

// isJob tells a command from a quoted remark, and from the rest of a wrapped job.
func isJob(words []string) bool {
	if len(words) < 2 || strings.HasPrefix(words[0], "-") {
		return false
	}
	name := base(words[0])
	if name == "" || strings.Contains(name, " ") || slices.Contains([]string{".o", ".obj", ".a", ".so", ".bc", ".out"}, path.Ext(name)) {
		return false
	}
	needsNoOption := slices.ContainsFunc(strings.FieldsFunc(name, isNameSeparator), func(part string) bool { return part == "ar" || part == "ld" })
	return needsNoOption || slices.ContainsFunc(words[1:], isOption)
}

// isComplete reports whether a job can end where it does. A compile ends with
// -x LANGUAGE INPUT, and the back end of a SPIR-V link with its output and input.
func isComplete(words []string) bool {
	end := words[max(0, len(words)-3):]
	if words[1] == "-fc1" { // it may record the command between its language and its input
		return slices.Contains(words[max(0, len(words)-5):len(words)-2], "-x")
	}
	return words[1] != "-cc1" || end[0] == "-x" || !slices.Contains(words, "-x") && slices.Contains(words, "-o") && !isOption(end[len(end)-1])
}

func isNameSeparator(r rune) bool { return r == '-' || r == '.' }

func isOption(word string) bool { return len(word) > 1 && word[0] == '-' && word[1] != ' ' }

// isArgument reports whether a word looks like an option or a file.
func isArgument(word string) bool {
	return isOption(word) || !strings.Contains(word, " ") && (base(word) != word || len(path.Ext(word)) > 1)
}

// unquote returns the words at the start of a line, and whether they are all of
// it. Each is in double quotes, inside which a backslash comes before a quote, a
// dollar or a backslash.
func unquote(line string) (words []string, whole bool) {
	var word []byte
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			if quoted = !quoted; !quoted {
				words, word = append(words, string(word)), word[:0]
			}
		case !quoted && c != ' ' && c != '\t':
			return words, false
		case c == '\\' && i+1 < len(line) && strings.IndexByte(`"$\`, line[i+1]) >= 0:
			i++
			word = append(word, line[i])
		case quoted:
			word = append(word, c)
		}
	}
	return words, !quoted
}

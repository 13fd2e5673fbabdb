//go:build !js

package argfile

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// commentEnds returns where the comments in a string end. YAML joins the lines
// of a folded or quoted string with spaces, so only the file's text can tell.
func (y *yamlFile) commentEnds(n *yaml.Node) commentEnd {
	value, source, passed := n.Value, "", 0
	if strings.Contains(value, "#") {
		source = y.sourceOf(n)
	}
	return func(start int, alone bool) int {
		// Quoting and folding leave each # as it is, so they can be counted off.
		var before string
		for range strings.Count(value[passed:start+1], "#") {
			before, source, _ = strings.Cut(source, "#")
		}
		if passed = start + 1; !alone && !strings.HasSuffix(strings.TrimRight(before, " \t"), "\n") {
			return start
		}
		written, _, _ := strings.Cut(source, "\n")
		end := skipField(value, start)
		for range strings.FieldsFunc(written[skipField(written, 0):], isBlank) {
			next := len(value) - len(strings.TrimLeft(value[end:], " \t"))
			end = skipField(value, next)
		}
		return end
	}
}

// withoutCommentLines returns a block's text, less the lines that start with a #.
func (y *yamlFile) withoutCommentLines(n *yaml.Node) string {
	var kept strings.Builder
	end := y.commentEnds(n)
	for i := 0; i < len(n.Value); i++ {
		if n.Value[i] == '#' {
			i = end(i, false)
		}
		kept.WriteString(n.Value[i:min(i+1, len(n.Value))])
	}
	return strings.Trim(kept.String(), blanks)
}

func isBlock(n *yaml.Node) bool { return n.Style&(yaml.FoldedStyle|yaml.LiteralStyle) != 0 }

// hasStrayControl reports whether text has a control character that parts no two options, as "C:\temp" does in YAML.
func hasStrayControl(text string) bool {
	for i, r := range text {
		if unicode.IsControl(r) && (!isBlank(r) || i+1 < len(text) && !strings.Contains(blanks+`-#"'`, text[i+1:i+2])) {
			return true
		}
	}
	return false
}

// skipField returns the offset of the first blank from start on.
func skipField(text string, start int) int {
	if i := strings.IndexAny(text[start:], blanks); i >= 0 {
		return start + i
	}
	return len(text)
}

// sourceOf returns the file's text from where a string's content begins, or from the line break before a block's.
func (y *yamlFile) sourceOf(n *yaml.Node) string {
	if isBlock(n) {
		return y.text[y.lineStart(n.Line+1)-1:]
	}
	source, column := y.text[y.lineStart(n.Line):], 0
	for i := range source {
		if column++; column == n.Column {
			return source[i:]
		}
	}
	return source
}

// lineStart returns the offset of a line, or of the file's end.
func (y *yamlFile) lineStart(number int) int {
	if y.lineStarts == nil {
		y.lineStarts = []int{0}
		for line := range strings.Lines(y.text) {
			y.lineStarts = append(y.lineStarts, y.lineStarts[len(y.lineStarts)-1]+len(line))
		}
	}
	return y.lineStarts[min(number, len(y.lineStarts))-1]
}

// appendItem appends a list's item. It is one word, since paths and macros hold
// spaces, but it is parted where one word cannot be meant, as in "-D A -O3".
func (y *yamlFile) appendItem(words []Word, item Word, quoted bool) ([]Word, error) {
	var flag string
	if len(words) > 0 {
		flag = words[len(words)-1].Text
	}
	if namesMacro := item.Text != "" && (flag == "-D" || flag == "-U"); !isOption(item.Text) && !namesMacro || handsOnNextWord(flag) {
		return append(words, item), nil
	}
	for rest := item.Text; rest != ""; {
		if rest[0] == '"' || rest[0] == '\'' {
			more, err := y.split(rest, item.At, endOfLine(rest))
			return append(words, more...), err
		}
		var word string
		word, rest = cutWord(rest)
		if !quoted && rest != "" && strings.HasSuffix(word, " -") {
			return nil, errorAt(item.At, "YAML joins '%s' to this item", "- "+rest).notef("the items of one list must be indented alike")
		}
		if fields := strings.Fields(word); !quoted && len(fields) > 1 && slices.ContainsFunc(fields[1:], isOption) {
			y.doubt(item.At, "'"+word+"' is one word, so all after its '=' is a value", "give each option an item of its own; if it is one value, put the item in quotes")
		}
		words = append(words, Word{Text: word, At: item.At})
	}
	return words, nil
}

// cutWord cuts text after a flag that stands alone, or before the next option.
// What follows an = may hold anything, and is never cut.
func cutWord(text string) (word, rest string) {
	for start := 0; ; {
		end := skipField(text, start)
		rest = strings.TrimLeft(text[end:], blanks)
		switch {
		case rest == "" || strings.Contains(text[start:end], "="):
			return text, ""
		case isOption(rest) || start == 0 && isBareFlag(text[:end]):
			return text[:end], rest
		}
		start = len(text) - len(rest)
	}
}

func isOption(text string) bool {
	name := strings.TrimLeft(text, "-")
	return name != text && name != "" && unicode.IsLetter(rune(name[0]))
}

// isBareFlag tells -I and -include from the start of "-Imy folder" or "-include/my folder".
func isBareFlag(field string) bool {
	joined := len(field) > 2 && strings.Contains("BDFILU", field[1:2])
	return isOption(field) && !joined && !strings.ContainsAny(field, `/\.,:`)
}

// handsOnNextWord reports whether a flag, such as -Xcompiler, gives the next word to another tool.
func handsOnNextWord(flag string) bool {
	return flag == "-mllvm" || strings.HasPrefix(flag, "-X") && !strings.Contains(flag, "=")
}

//go:build !js

package argfile

import (
	"io"
	"iter"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/offdrv/offdrv/options/diag"
)

// A yamlFile walks YAML's nodes, and not decoded values, to keep each word's
// line, its place in the file, and its spelling ("010" is no number here).
type yamlFile struct {
	optionsFile
	name, text string
	lineStarts []int
}

func (r *Reader) yamlOptions(name, text string) (Options, error) {
	y := yamlFile{optionsFile: optionsFile{Reader: r}, name: name, text: text}
	if tooManyNodes(text) {
		return Options{}, r.count(MaxWords+1, diag.Position{File: name, Line: 1})
	}
	for i, line := range strings.Split(text, "\n") {
		if !isText(line) {
			return Options{}, notText(diag.Position{File: name, Line: i + 1})
		}
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); err == io.EOF {
			return y.options, nil
		} else if err != nil {
			return Options{}, y.syntaxError(err)
		}
		if err := y.each(document.Content[0], "the keys 'aliases' and 'options'", y.section); err != nil {
			return Options{}, err
		}
	}
}

// tooManyNodes applies the limit on words before the parser has built a tree
// a hundred times the size of the file. A word takes at most two of these marks.
func tooManyNodes(text string) bool {
	marks := 0
	for _, mark := range []string{"\n", ",", "[", "{", "- ", "? "} {
		marks += strings.Count(text, mark)
	}
	return marks > 2*MaxWords
}

// parseError returns the parser's complaint about text, or "".
func parseError(text string) string {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		if err := decoder.Decode(new(yaml.Node)); err == io.EOF {
			return ""
		} else if err != nil {
			return err.Error()
		}
	}
}

// syntaxError finds the first line with which the file has this error. The
// parser's own message names the line on which the enclosing block starts.
func (y *yamlFile) syntaxError(err error) error {
	lines := strings.Count(strings.TrimSuffix(y.text, "\n"), "\n") + 1
	line := 1 + sort.Search(lines-1, func(i int) bool { return parseError(y.text[:y.lineStart(i+2)]) == err.Error() })
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(message, "line ") {
		_, message, _ = strings.Cut(message, ": ")
	}
	e := errorAt(diag.Position{File: y.name, Line: line}, "invalid YAML: %s", message)
	number := 0
	for line := range strings.Lines(y.text) {
		number++
		switch rest := strings.TrimLeft(line, " "); {
		case strings.HasPrefix(rest, "*"), strings.HasPrefix(rest, "[") && strings.Contains(rest, ": "):
			return e.notef(`line %d: a pattern that starts with * or [ needs quotes, as in "*:xnack+"`, number)
		case strings.HasPrefix(rest, "\t"):
			return e.notef("line %d is indented with a tab, and YAML takes only spaces", number)
		case strings.HasPrefix(rest, "```"):
			return e.notef("line %d is a Markdown fence; remove it", number)
		case strings.Contains(rest, noBreakSpace):
			return e.notef("line %d has a no-break space; type the space again", number)
		}
	}
	if strings.HasPrefix(message, "did not find expected key") || strings.HasPrefix(message, "did not find expected '-'") {
		e.notef("the entries of one block must be indented alike")
	}
	return e
}

func (y *yamlFile) word(n *yaml.Node) Word {
	return Word{Text: n.Value, At: diag.Position{File: y.name, Line: n.Line}}
}

// follow returns the node that a YAML reference such as *common stands for.
func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// each visits the entries of a mapping, which may be left empty.
func (y *yamlFile) each(n *yaml.Node, want string, visit func(key Word, value *yaml.Node) error) error {
	if n = follow(n); n.Kind != yaml.MappingNode && n.Tag != "!!null" {
		return errorAt(y.word(n).At, "expected %s", want)
	}
	lines := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		key := y.word(follow(entry[0]))
		if n.Kind != yaml.MappingNode || key.Text == "" {
			return errorAt(key.At, "expected %s", want)
		}
		if first, twice := lines[key.Text]; twice {
			return errorAt(key.At, "the key '%s' is already on line %d", key.Text, first)
		}
		lines[key.Text] = key.At.Line
		if err := visit(key, follow(entry[1])); err != nil {
			return err
		}
	}
	return nil
}

func (y *yamlFile) section(key Word, value *yaml.Node) error {
	switch key.Text {
	case "aliases":
		return y.each(value, "entries such as 'name: [gfx906, gfx908]'", y.alias)
	case "options":
		return y.each(value, "entries such as 'gfx906: [-O3]'", y.rule)
	}
	return errorAt(key.At, "unknown key '%s'", key.Text).notef("the keys are 'aliases' and 'options'; a pattern goes under 'options'")
}

func (y *yamlFile) alias(name Word, value *yaml.Node) error {
	words, err := y.list(name, value)
	alias := Alias{Name: name}
	for _, w := range words {
		for entry := range commaList(w.Text) {
			alias.Entries = append(alias.Entries, Word{Text: entry, At: w.At})
		}
	}
	if err == nil && len(alias.Entries) == 0 {
		return errorAt(name.At, "the alias '%s' has no targets", name.Text)
	}
	y.options.Aliases = append(y.options.Aliases, alias)
	return err
}

func commaList(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c == ' ' })
}

func (y *yamlFile) rule(pattern Word, value *yaml.Node) error {
	words, err := y.list(pattern, value)
	if err != nil || len(words) == 0 {
		return err
	}
	for _, w := range words {
		if value.Style == yaml.FlowStyle && (w.Text == "-Wl" || w.Text == "-Wa" || w.Text == "-Wp") {
			return errorAt(w.At, "YAML ends '%s' at the comma; put quotes around the whole option", w.Text)
		}
	}
	y.options.Rules = append(y.options.Rules, Rule{pattern, words})
	return nil
}

// list reads a list of words, or one string that is split as a shell would.
func (y *yamlFile) list(key Word, n *yaml.Node) ([]Word, error) {
	if n.Kind != yaml.SequenceNode {
		w, err := y.scalar(key, n)
		if err != nil {
			return nil, err
		}
		return y.split(w.Text, w.At, y.commentEnds(n))
	}
	var words []Word
	for _, item := range n.Content {
		item = follow(item)
		w, err := y.scalar(key, item)
		if err != nil {
			return nil, err
		}
		if isBlock(item) {
			w.Text = y.withoutCommentLines(item)
		}
		if words, err = y.appendItem(words, w, item.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0); err != nil {
			return nil, err
		}
	}
	return words, y.count(len(words), key.At)
}

func (y *yamlFile) scalar(key Word, n *yaml.Node) (Word, error) {
	w := y.word(n)
	if n.Kind != yaml.ScalarNode || n.Tag == "!!null" || strings.Contains(w.Text, "\x00") {
		return w, errorAt(w.At, "'%s' takes a string or a list of strings", key.Text)
	}
	if n.Style&yaml.DoubleQuotedStyle != 0 && hasStrayControl(w.Text) {
		y.doubt(w.At, `between double quotes YAML takes a backslash for an escape, as in \t and \r`, "to keep it, use single quotes")
	}
	// A reference repeats its text without making the file longer.
	if y.repeated += len(w.Text); y.repeated > MaxBytes {
		return w, y.spend(y.repeated, key)
	}
	return w, nil
}

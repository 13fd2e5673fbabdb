package argfile

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
)

// Options is the content of an --offload-options file, in file order.
type Options struct {
	Rules   []Rule
	Aliases []Alias
	Doubts  []diag.Diagnostic // what may be read otherwise than it was meant; the caller warns
}

// A Rule gives options to the targets that match a pattern. If the pattern is
// empty, the words are -Xarch_ pairs and name their targets themselves.
type Rule struct {
	Pattern Word
	Words   []Word
}

// Options reads the file of an --offload-options option: YAML if its name
// says so, and otherwise text.
func (r *Reader) Options(name Word) (Options, error) {
	f, err := r.open(name)
	if _, isLimit := errors.AsType[*Error](err); isLimit {
		return Options{}, err
	} else if err != nil {
		return Options{}, errorAt(name.At, "cannot read the options file '%s': %s", name.Text, reason(err))
	}
	text := strings.ReplaceAll(strings.ReplaceAll(f.text, "\r\n", "\n"), "\r", "\n")
	switch strings.ToLower(filepath.Ext(name.Text)) {
	case ".yaml", ".yml":
		return r.yamlOptions(f.name, text)
	}
	return r.textOptions(f.name, text)
}

// An optionsFile is one that is being read.
type optionsFile struct {
	*Reader
	options Options
}

func (f *optionsFile) doubt(at diag.Position, message, fix string) {
	f.options.Doubts = append(f.options.Doubts, diag.Diagnostic{Message: at.String() + ": " + message, Notes: []string{fix}})
}

func (r *Reader) textOptions(name, text string) (Options, error) {
	f := optionsFile{Reader: r}
	at := diag.Position{File: name}
	for line := range strings.Lines(text) {
		at.Line++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		words, err := f.split(line, at, endOfLine(line))
		if err != nil {
			return Options{}, err
		}
		rule, err := textRule(words, at)
		if err != nil {
			return Options{}, err
		}
		f.options.Rules = append(f.options.Rules, rule)
	}
	return f.options, nil
}

func textRule(words []Word, at diag.Position) (Rule, error) {
	switch first := words[0].Text; {
	case strings.HasPrefix(first, "-Xarch_"):
		return Rule{Words: words}, checkPairs(words)
	case first == "" || first[0] == '-':
		return Rule{}, errorAt(at, "a line starts with a pattern or with -Xarch_, not with '%s'", first).
			notef("for every device write: device %s", first).
			notef("options for the whole command belong in an @response file")
	case first == "options:" || first == "aliases:":
		return Rule{}, errorAt(at, "this looks like YAML, but the file's name does not end in .yaml or .yml")
	case len(words) == 1:
		return Rule{}, errorAt(at, "the pattern '%s' has no options", first)
	}
	return Rule{words[0], words[1:]}, nil
}

// checkPairs refuses a word that would escape its line's scope and reach every job.
func checkPairs(words []Word) error {
	for i := 0; i < len(words); i += 2 {
		if w := words[i]; !strings.HasPrefix(w.Text, "-Xarch_") {
			return errorAt(w.At, "'%s' needs an -Xarch_ of its own", w.Text).
				notef("for several options write: %s %s %s", strings.TrimPrefix(words[i-2].Text, "-Xarch_"), words[i-1].Text, w.Text)
		} else if i+1 == len(words) {
			return errorAt(w.At, "'%s' has no option after it", w.Text)
		}
	}
	return nil
}

// split splits text as a shell would.
func (f *optionsFile) split(text string, at diag.Position, end commentEnd) ([]Word, error) {
	if !isText(text) {
		return nil, notText(at)
	}
	var words []Word
	hasQuotes := strings.ContainsAny(text, `"'`)
	text, escaped := forShlex(text, end)
	if escaped != "" {
		f.doubt(at, `the backslash in '\`+escaped+"' is dropped, as a shell would", "to keep it, put the word in quotes")
	}
	for word, err := range shlexWords(text) {
		if err != nil {
			return nil, errorAt(at, "a quote is not closed, or a backslash has nothing after it")
		}
		if !hasQuotes && strings.Contains(word, noBreakSpace) {
			return nil, errorAt(at, "'%s' has a no-break space; type the space again, or quote the word", word)
		}
		if err := f.count(1, at); err != nil {
			return nil, err
		}
		words = append(words, Word{Text: word, At: at})
	}
	return words, nil
}

// noBreakSpace comes with text that was copied from a web page, and joins words unseen.
const noBreakSpace = "\u00a0"

func notText(at diag.Position) error {
	return errorAt(at, "this is not UTF-8 text; save the file as UTF-8")
}

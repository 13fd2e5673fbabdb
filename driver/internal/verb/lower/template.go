package lower

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// placeholder starts the words that stand for a compile's own files. No real file has such a name.
const placeholder = "\x01file"

// fromTemplate translates a compile with placeholders for its source and outputs,
// and then fills those in. The sources of one target so share one translation.
func (w *worker) fromTemplate(c *build.Command, e build.Entry) translated {
	masked, names := mask(c)
	if masked == nil {
		return w.sources(c, e.Output)
	}
	line := masked.Line()
	key := strings.Join(append(line.Args(), line.Settings.Dir, line.Settings.Recorded), "\x00")
	template, ok := w.templates[key]
	if !ok {
		template = w.sources(masked, "")
		w.templates[key] = template
	}
	mentionsFile := func(d diag.Diagnostic) bool { return d.Severity == diag.Error || d.Mentions(placeholder) }
	if len(template.entries) != 1 || slices.ContainsFunc(template.diagnostics, mentionsFile) {
		return w.sources(c, e.Output)
	}
	args := slices.Clone(template.entries[0].Arguments)
	for i, word := range args {
		if strings.HasPrefix(word, placeholder) {
			args[i] = names[word]
		}
	}
	entry := template.entries[0]
	entry.File, entry.Output, entry.Arguments = fileName(c, cmp.Or(names[entry.File], entry.File)), e.Output, args
	template.entries = []report.Entry{entry}
	return template
}

// mask returns a command with placeholders, and what each stands for. It returns
// nil if the translation could derive another name from one of them.
func mask(c *build.Command) (*build.Command, map[string]string) {
	if args := c.Args(); !slices.Contains(args, "-o") {
		return nil, nil
	}
	masked, names := *c, map[string]string{}
	masked.Words = slices.Clone(c.Words)
	for i := c.Place + 1; i < len(c.Words); i++ {
		word, before := c.Words[i], c.Words[max(i-1, 0)]
		if before == "-o" || before == "-MT" || before == "-MF" || isInputAfter(before) && options.IsSource(word) && word[0] != '-' && word[0] != '@' {
			name := placeholder + strconv.Itoa(len(names)) + path.Ext(word)
			masked.Words[i], names[name] = name, word
		}
	}
	return &masked, names
}

// isInputAfter reports whether the word after this one is surely no option's value.
func isInputAfter(word string) bool {
	return !strings.HasPrefix(word, "-") || word == "-c" || word == "-dc"
}

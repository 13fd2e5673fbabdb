package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

// extraFlags are the variables whose words a compiler adds to its arguments.
var extraFlags = [...]struct {
	compiler, variable string
	first              bool
}{
	{"nvcc", "NVCC_PREPEND_FLAGS", true},
	{"nvcc", "NVCC_APPEND_FLAGS", false},
}

// rewrite does to the words what happens before the compiler's driver sees them.
func (r *reader) rewrite() {
	if r.Compiler == "" {
		return
	}
	r.words = slices.DeleteFunc(r.words, func(w argfile.Word) bool {
		return w.Text == "--ccache-skip" || r.behind != "" && namesMPICompiler(w.Text)
	})
	for _, extra := range &extraFlags {
		if words := r.addedBy(extra.variable); extra.compiler == r.Name && extra.first {
			r.words = append(words, r.words...)
		} else if extra.compiler == r.Name {
			r.words = append(r.words, words...)
		}
	}
	if r.getenv("CCC_OVERRIDE_OPTIONS") != "" {
		r.log.Advisef(diag.Unmodelled, "what CCC_OVERRIDE_OPTIONS does to the command is not modelled")
	}
	if r.Kind == options.HIPCC {
		r.words = r.throughHIPCC()
	}
}

// added returns words that the compiler's own program adds. They stand in its place.
func (r *reader) added(texts ...string) []argfile.Word {
	words := make([]argfile.Word, len(texts))
	for i, text := range texts {
		words[i] = argfile.Word{Text: text, Typed: r.Place}
	}
	return words
}

// addedBy returns the words of a variable that the line assigns.
func (r *reader) addedBy(variable string) []argfile.Word {
	return r.added(strings.Fields(r.getenv(variable))...)
}

package render

import (
	"bufio"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Jobs writes what -### shows: a line for each job, with every word quoted.
func Jobs(w *bufio.Writer, p *planner.Plan) {
	for _, j := range p.Jobs {
		writeQuoted(w, j.Tool())
		for word := range j.Words() {
			writeQuoted(w, word.Text)
		}
		w.WriteByte('\n')
	}
}

func writeQuoted(w *bufio.Writer, word string) {
	if needsEscapes(word) {
		word = spell.Safe(escaper().Replace(word))
	}
	w.WriteString(` "`)
	w.WriteString(word)
	w.WriteByte('"')
}

var escaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`) })

func needsEscapes(word string) bool {
	for i := range len(word) {
		if c := word[i]; c < ' ' || c > '~' || c == '\\' || c == '"' || c == '$' {
			return true
		}
	}
	return false
}

// Package listing prints a plan in Clang's own three formats, and diagnostics
// as Clang lays them out.
package listing

import (
	"bufio"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// Jobs writes what -### shows: a line a job, every word quoted.
func Jobs(w *bufio.Writer, p *planner.Plan) {
	for _, j := range p.Jobs {
		writeWord(w, j.Tool())
		for word := range j.Words() {
			writeWord(w, word.Text)
		}
		w.WriteByte('\n')
	}
}

func writeWord(w *bufio.Writer, word string) {
	if needsEscapes(word) {
		word = term.Safe(strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`).Replace(word))
	}
	w.WriteString(` "`)
	w.WriteString(word)
	w.WriteByte('"')
}

// needsEscapes is the hot loop of a large listing, so it looks at bytes and not runes.
func needsEscapes(word string) bool {
	for i := range len(word) {
		if c := word[i]; c < '%' && c != ' ' || c == '\\' || c > '~' {
			return true
		}
	}
	return false
}

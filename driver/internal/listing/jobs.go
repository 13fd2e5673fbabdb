// Package listing prints a plan in Clang's own three formats, and diagnostics
// as Clang lays them out.
package listing

import (
	"bufio"
	"encoding/binary"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// Jobs writes what -### shows: a line a job, every word quoted.
func Jobs(w *bufio.Writer, p *planner.Plan) {
	var line []byte
	// As the body of a loop over the words, this would be allocated for each job.
	add := func(word planner.Word) bool {
		line = appendWord(line, word.Text)
		return true
	}
	for _, j := range p.Jobs {
		line = appendWord(w.AvailableBuffer(), j.Tool())
		j.Words()(add)
		w.Write(append(line, '\n'))
	}
}

func appendWord(line []byte, word string) []byte {
	if needsEscapes(word) {
		word = term.Safe(escaper().Replace(word))
	}
	return append(append(append(line, ' ', '"'), word...), '"')
}

var escaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`) })

// needsEscapes is the hot loop of a large listing, so it looks at eight bytes at
// a time, and takes in a few harmless ones: all below '%' or above '~', and '\'.
func needsEscapes(word string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; len(word) >= 8; word = word[8:] {
		x := binary.LittleEndian.Uint64([]byte(word[:8]))
		if ((x-'%'*ones)|(x+ones)|x|((x^'\\'*ones)-ones))&highs != 0 {
			return true
		}
	}
	for i := range len(word) {
		if c := word[i]; c-'%' > '~'-'%' || c == '\\' {
			return true
		}
	}
	return false
}

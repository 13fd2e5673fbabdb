// Package argfile reads the files that hold arguments: @response files and
// --config files by Clang's rules, and offdrv's own options files.
package argfile

import "github.com/offdrv/offdrv/options/diag"

// A Word is one word of a command line, and where it was written.
type Word struct {
	Text string
	At   diag.Position
	// Typed is the place of the command line's word that is this one, or that
	// named its response file.
	Typed int
}

// Words returns the words that were typed on the command line itself.
func Words(texts []string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i] = Word{Text: text, Typed: i}
	}
	return words
}

// WordsAt returns the words that one argument holds.
func WordsAt(at diag.Position, texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i] = Word{Text: text, At: at}
	}
	return words
}

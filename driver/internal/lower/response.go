package lower

import (
	"slices"
	"strings"
)

// longestCommand leaves room under the tightest limit, Windows's 32,767 characters.
const longestCommand = 30_000

// Shortened returns the arguments to hand to a compiler, and the content of a
// response file to name after them, or nil if they need none.
func (r *Result) Shortened() (args []string, response []byte) {
	size := 0
	for _, word := range r.Args {
		size += len(word) + len(` ""`)
	}
	if r.Unchanged || size <= longestCommand {
		return r.Args, nil
	}
	// Clang looks for the quoting style on the command line only, and the last one counts.
	quote := quotePOSIX
	for _, word := range r.Args {
		switch word {
		case "--rsp-quoting=posix":
			args, quote = []string{word}, quotePOSIX
		case "--rsp-quoting=windows":
			args, quote = []string{word}, quoteWindows
		}
	}
	// Most releases drop an empty word from a file, so the file starts after the last.
	start := 0
	for i, word := range r.Args {
		if word == "" {
			start = i + 1
		}
	}
	response = make([]byte, 0, size)
	for _, word := range r.Args[start:] {
		response = append(quote(response, word), '\n')
	}
	return slices.Concat(args, r.Args[:start]), response
}

func quotePOSIX(text []byte, word string) []byte {
	text = append(text, '"')
	for _, c := range []byte(word) {
		if c == '"' || c == '\\' {
			text = append(text, '\\')
		}
		text = append(text, c)
	}
	return append(text, '"')
}

// quoteWindows doubles backslashes only where a quote follows them.
func quoteWindows(text []byte, word string) []byte {
	separator := `"`
	for piece := range strings.SplitSeq(word, `"`) {
		text = append(append(text, separator...), piece...)
		text = append(text, piece[len(strings.TrimRight(piece, `\`)):]...)
		separator = `\"`
	}
	return append(text, '"')
}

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
	if r.unchanged || size <= longestCommand {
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
	start := r.fileStart()
	response = make([]byte, 0, size)
	for _, word := range r.Args[start:] {
		response = append(quote(response, word), '\n')
	}
	return slices.Concat(args, r.Args[:start]), response
}

// fileStart returns the place after the last word that cannot be in a file. Most
// releases drop an empty word from one, and ccache leaves its guards in it when
// it does not cache a command.
func (r *Result) fileStart() int {
	for i, word := range slices.Backward(r.Args) {
		if word == "" {
			return i + 1
		} else if word == r.guard {
			return min(i+2, len(r.Args))
		}
	}
	return 0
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

package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
)

// Shortened is for a command that the system finds too long. It returns the
// command with fewer arguments, the content of a response file, and the flag
// that names that file after them. The content is nil if a file would not help.
func (r *Result) Shortened() (args []string, response []byte, flag string) {
	if r.unchanged || r.responseFlag == "" {
		return r.Args, nil, ""
	}
	// Clang looks for the quoting style on the command line only, and the last one counts.
	quote := quotePOSIX
	for _, word := range r.Args[r.start:] {
		switch word {
		case "--rsp-quoting=posix":
			args, quote = []string{word}, quotePOSIX
		case "--rsp-quoting=windows":
			args, quote = []string{word}, quoteWindows
		}
	}
	start := max(r.start, r.fileStart())
	for _, word := range r.Args[start:] {
		response = append(quote(response, word), '\n')
	}
	return slices.Concat(r.Args[:r.start], args, r.Args[r.start:start]), response, r.responseFlag
}

// fileStart returns the place after the last word that cannot be in a file. Most
// releases drop an empty word from one, and ccache leaves its guards in it when
// it does not cache a command.
func (r *Result) fileStart() int {
	for i, word := range slices.Backward(r.Args) {
		if word == "" {
			return i + 1
		} else if word == ccache.Skip {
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

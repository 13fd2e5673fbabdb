package argfile

import (
	"errors"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
)

// ByteOrderMark is what some editors put at the start of a file.
const ByteOrderMark = "\uFEFF"

// NVCC returns the words of a file that nvcc's --options-file names. White space
// parts them, unless it is in double quotes or after a backslash. nvcc removes
// every double quote, even an escaped one, and knows no single quotes or comments.
//
// On Linux it also takes a byte order mark for the start of the first word.
func (r *Reader) NVCC(name Word, onLinux bool) ([]Word, error) {
	f, err := r.open(name)
	if _, isLimit := errors.AsType[*Error](err); isLimit {
		return nil, err
	} else if err != nil {
		return nil, clangError(name.At, "Could not open options file '%s'", name.Text).notef("%s: %s", r.path(name.Text), reason(err))
	}
	text := f.text + "\n"
	if hadMark := f.size != len(f.text); hadMark && onLinux { // nothing else is decoded
		text = ByteOrderMark + text
	}
	var words []Word
	var word strings.Builder
	var quoted, escaped bool
	at, line := diag.Position{File: f.name}, 1
	for _, c := range []byte(text) {
		if word.Len() == 0 && !quoted {
			at.Line = line
		}
		switch {
		case c == '\\' && !escaped:
			escaped = true
			continue
		case c == '"':
			quoted = quoted == escaped
		case quoted || escaped && c != '\r' && c != '\n' || !strings.ContainsRune(" \t\r\n", rune(c)):
			word.WriteByte(c)
		case word.Len() > 0:
			words = append(words, Word{word.String(), at, name.Typed})
			word.Reset()
			if err := r.count(1, at); err != nil {
				return nil, err
			}
		}
		if escaped = false; c == '\n' {
			line++
		}
	}
	if quoted {
		return nil, clangError(diag.Position{}, `Stray '"' character`).notef("%s: the quote in this word is not closed", at)
	}
	return words, nil
}

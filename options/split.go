package options

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/google/shlex"
)

// Split splits text into words as a POSIX shell would, but expands nothing and
// knows no comments.
func Split(text string) ([]string, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, errors.New("it is not UTF-8 text")
	}
	if !strings.ContainsAny(text, `"'\`) {
		// Most commands of a large build have no quotes, and shlex is slow.
		return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' && strings.ContainsRune(space, r) }), nil
	}
	// shlex drops everything after a word that starts with #, so hide that.
	words, err := shlex.Split(strings.ReplaceAll(text, "#", "\x00"))
	if err != nil {
		return nil, errors.New("a quote is not closed, or a backslash ends it")
	}
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "\x00", "#")
	}
	return words, nil
}

// quoteForSplit writes a word so that [Split] reads it back.
func quoteForSplit(word string) string {
	if word != "" && !strings.ContainsAny(word, space+`"'\`) {
		return word
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(word, `\`, `\\`), `"`, `\"`) + `"`
}

package options

import (
	"strings"

	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/internal/table"
)

// ReadArg reads the argument that starts the words, as an option of any
// compiler's table. With a nil option it is an input, or an unknown option if it
// starts with a dash. If the words end too soon, missing is the number of
// separate values that the option takes.
func ReadArg(o *table.Option, words []argfile.Word) (a *Arg, missing int) {
	word := words[0].Text
	a = &Arg{Words: []string{word}, At: words[0].At, Span: Span{words[0].Typed, words[0].Typed}, option: o}
	switch {
	case o == nil && IsOptionWord(word):
		a.Name = word
		return a, 0
	case o == nil:
		a.Values = a.Words
		return a, 0
	}
	a.Name = o.Name
	separate := SeparateValues(o, word, len(words)-1)
	for _, w := range words[1:min(1+separate, len(words))] {
		a.Words, a.Span.Last = append(a.Words, w.Text), w.Typed
	}
	if len(a.Words) <= separate {
		return a, separate
	}
	a.Values = valuesOf(o, word[len(o.Spelling):], a.Words[1:])
	return a, 0
}

// IsOptionWord reports whether a word is written as an option. A lone dash is standard input.
func IsOptionWord(word string) bool { return len(word) > 1 && word[0] == '-' }

// OptionOf returns the table row of an argument, or nil for an input or an unknown option.
func OptionOf(a *Arg) *table.Option { return a.option }

// SeparateValues returns how many of the following words belong to the option that a word starts with.
func SeparateValues(o *table.Option, word string, available int) int {
	joined := word[len(o.Spelling):]
	switch {
	case o.Kind == table.Separate || o.Kind == table.JoinedAndSeparate,
		o.Kind == table.JoinedOrSeparate && joined == "",
		o.Name == "--Xoffload=" && !strings.ContainsAny(strings.TrimSpace(joined), shell.Space):
		return 1
	case o.Kind == table.MultiArg:
		return int(o.Count)
	case o.Kind == table.Remaining:
		return available
	}
	return 0
}

func valuesOf(o *table.Option, joined string, separate []string) []string {
	switch {
	case o.Implied != "":
		return strings.Split(o.Implied, "\x00")
	case o.Kind == table.CommaJoined:
		return strings.FieldsFunc(joined, func(r rune) bool { return r == ',' })
	case o.Kind == table.Joined || o.Kind == table.JoinedAndSeparate || joined != "":
		return append([]string{joined}, separate...)
	}
	return separate
}

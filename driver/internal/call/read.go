package call

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/driver/internal/subject/message"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// Read divides the arguments of offdrv. Compiler arguments never reach kong, which would take -### apart.
func Read(args []string) (*Call, error) {
	first := Place(args)
	switch {
	case len(args) == 0:
		return &Call{Help: shortHelp}, nil
	case first == len(args):
		return &Call{Verb: &Plan{Format: "text"}, Words: args}, nil
	}
	before, word, after := args[:first], args[first], args[first+1:]
	if v := verbNamed(word); v != nil {
		return v.read(before, after)
	}
	switch flag, _, _ := strings.Cut(word, "="); flag {
	case "--help", "-h", "--version":
		return readHelp(word)
	case "version":
		return readHelp("--version")
	case "help":
		return readHelp(append(slices.Clone(after), "--help")...)
	case "--build":
		// It may stand before the verb.
		if n := min(flagLength(word), len(args)-first); first+n < len(args) && verbNamed(args[first+n]) != nil {
			return verbNamed(args[first+n]).read(before, slices.Concat(args[first:first+n], args[first+n+1:]))
		}
		fallthrough
	case "--format", "--as":
		return verbs[0].read(before, args[first:])
	}
	if meant := nearly(word); meant != "" {
		return nil, fmt.Errorf("unknown verb '%s'; did you mean '%s'?", word, meant)
	}
	if len(args) == 1 && isBareWord(word) && !list.IsBare(word) {
		unknown := fmt.Errorf("unknown verb '%s'; 'offdrv --help' lists the verbs", word)
		return &Call{Verb: &Plan{Format: "text"}, Words: args, ifNoFile: unknown}, nil
	}
	if countBuilds(args) > 0 {
		return verbs[0].read(before, args[first:])
	}
	return &Call{Verb: &Plan{Format: "text"}, Words: args}, nil
}

// flagLength returns how many words a flag with a value has.
func flagLength(word string) int {
	if strings.Contains(word, "=") {
		return 1
	}
	return 2
}

func readHelp(words ...string) (*Call, error) {
	var text strings.Builder
	parser, _, err := newParser(&text, func(int) {}, verbs[:]...)
	if err == nil {
		_, err = parser.Parse(words)
	}
	if text.Len() == 0 {
		return nil, err
	}
	return &Call{Help: text.String()}, nil
}

// Place returns where a verb would stand: at the first word that is neither a
// setting nor a listing flag.
func Place(args []string) int {
	i := 0
	for i < len(args) {
		if n := cmdline.SettingWords(args[i:]); n > 0 {
			i += n
		} else if slices.Contains(render.ListingFlags[:], args[i]) {
			i++
		} else {
			break
		}
	}
	return i
}

// isBareWord reports whether a word could be a verb: it is no option, file, shell line or known program.
func isBareWord(word string) bool {
	if strings.ContainsAny(word, `./\ =`) || strings.IndexAny(word, "-@[") == 0 || len(word) > 20 || cmdline.IsLauncher(word) || message.IsErrorName(word) {
		return false
	}
	called, _ := cmdline.Identify([]string{word}, options.Settings{})
	return called.Kind == options.Guessed || called.Kind == options.NoCompiler
}

// nearly returns the verb that a word is a typing mistake for, or "".
func nearly(word string) string {
	if !isBareWord(word) {
		return ""
	}
	for _, v := range &verbs {
		sameLetters := slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(v.name))))
		if sameLetters || levenshtein.ComputeDistance(strings.ToLower(word), v.name) <= 1+len(v.name)/6 {
			return v.name
		}
	}
	return ""
}

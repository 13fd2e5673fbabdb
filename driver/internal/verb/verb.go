// Package verb divides offdrv's own command line into the verb, the settings, the
// verb's flags and the compiler's arguments, for the command and the playground.
package verb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// A verb says which of the words after it are its own.
type verb struct {
	name  string
	flags []string // its own flags; one that ends in = takes a value
	// raw says that the words after its flags are compiler arguments.
	raw bool
	// keepsSettings says that a setting after the verb is the start of its tail.
	keepsSettings bool
}

var verbs = [...]verb{
	{name: "plan", flags: []string{"--format=", "--build="}, raw: true},
	{name: "explain", flags: []string{"--format=", "--only=", "--build="}, raw: true},
	{name: "diff", flags: []string{"--format=", "--build="}, raw: true, keepsSettings: true},
	{name: "check", flags: []string{"--format=", "--runs-on="}},
	{name: "runs-on", flags: []string{"--build="}, raw: true},
	{name: "images", flags: []string{"--format="}},
	{name: "gpus", flags: []string{"--format="}},
	{name: "lower", raw: true},
	{name: "run", raw: true},
	{name: "completion"},
}

// TakesCommand reports whether compiler arguments may follow a verb.
func TakesCommand(name string) bool {
	return !slices.ContainsFunc(verbs[:], func(v verb) bool { return v.name == name && !v.raw })
}

// A Call is offdrv's command line, divided.
type Call struct {
	Settings []string // those before the verb and among its own flags
	Head     []string // the verb and its own words, or --help or --version; nil if there is no verb
	Tail     []string // the compiler's arguments, untouched
	Build    string   // the value of --build; Tail is then a source and flags to add
}

// Read divides the arguments of offdrv. The error reports a misspelt verb.
func Read(args []string) (Call, error) {
	if at := buildPlace(args); at >= 0 {
		return readWithBuild(args, at)
	}
	call, err := read(args)
	if len(args) == 1 && len(call.Tail) == 1 && isBareWord(args[0]) {
		return Call{}, fmt.Errorf("unknown verb '%s'; 'offdrv --help' lists the verbs", args[0])
	}
	return call, err
}

func read(args []string) (Call, error) {
	first := Place(args)
	if first == len(args) {
		return Call{Tail: args}, nil
	}
	word := args[first]
	if i := slices.IndexFunc(verbs[:], func(v verb) bool { return v.name == word }); i >= 0 {
		return verbs[i].divide(args[:first], args[first+1:]), nil
	}
	if word == "--format" || strings.HasPrefix(word, "--format=") {
		return verbs[0].divide(args[:first], args[first:]), nil
	}
	switch word {
	case "--help", "-h", "--version":
		return Call{Head: []string{word}}, nil
	case "version":
		return Call{Head: []string{"--version"}}, nil
	case "help":
		return Call{Head: append(slices.Clone(args[first+1:]), "--help")}, nil
	}
	if meant := nearly(word); meant != "" {
		return Call{}, fmt.Errorf("unknown verb '%s'; did you mean '%s'?", word, meant)
	}
	return Call{Tail: args}, nil
}

// Place returns where a verb would stand: at the first word that is neither a
// setting nor a listing flag.
func Place(args []string) int {
	i := 0
	for i < len(args) {
		if n := cmdline.SettingWords(args[i:]); n > 0 {
			i += n
		} else if slices.ContainsFunc(Listings[:], func(l Listing) bool { return l.Flag == args[i] }) {
			i++
		} else {
			break
		}
	}
	return i
}

// isBareWord reports whether a word could be a verb: it is no option, file, shell line or known program.
func isBareWord(word string) bool {
	if strings.ContainsAny(word, `./\ =`) || strings.IndexAny(word, "-@") == 0 || len(word) > 20 || cmdline.IsLauncher(word) {
		return false
	}
	called, _ := cmdline.Identify([]string{word}, options.Settings{})
	return called.Kind == options.Guessed || called.Kind == options.NoCompiler
}

// nearly returns the verb that a word is a slip for, or "".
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

func (v verb) divide(before, after []string) Call {
	c := Call{Settings: slices.Clone(before), Head: []string{v.name}}
	for len(after) > 0 {
		n := cmdline.SettingWords(after)
		if n > 0 && !v.keepsSettings {
			c.Settings = append(c.Settings, after[:n]...)
		} else if n = v.ownWords(after); n > 0 {
			c.Head = append(c.Head, after[:n]...)
		} else {
			break
		}
		after = after[n:]
	}
	if c.Tail = after; len(after) > 0 && after[0] == "--" {
		c.Tail = after[1:]
	}
	return c
}

// ownWords returns how many of the first words are the verb's own.
func (v verb) ownWords(words []string) int {
	flag, _, joined := strings.Cut(words[0], "=")
	switch takesValue := slices.Contains(v.flags, flag+"="); {
	case takesValue && !joined:
		return min(2, len(words))
	case takesValue || !v.raw || slices.Contains(v.flags, flag) || flag == "--help" || flag == "-h":
		return 1
	}
	return 0
}

package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/internal/table"
)

// A syntax reads words as GCC's driver does.
type syntax struct{ *args.Reader }

// ownsWord reports whether a word that looks like one of offdrv's is written for GCC,
// which reads --offload= as -foffload=, and -offload= as -o.
func ownsWord(word string) bool {
	flag, value, _ := strings.Cut(word, "=")
	list, _, hasOptions := strings.Cut(value, "=")
	isList := !slices.ContainsFunc(strings.Split(list, ","), func(name string) bool { return !isListElement(name) })
	switch flag {
	case "-offload", "--offload":
		return isList || strings.HasPrefix(value, "-")
	case "--offload-options":
		return isList && hasOptions || strings.HasPrefix(value, "-")
	}
	return flag == "-fsycl-targets"
}

func (s syntax) Next(words []argfile.Word) (a *options.Arg, missing int) {
	word := words[0].Text
	o := match(word)
	if o == nil && options.IsOptionWord(word) && foreignRow(word) == nil {
		o = &table.Option{Spelling: word, Name: word} // GCC has thousands, and this is taken for one
	}
	return options.ReadArg(o, words)
}

func (s syntax) Add(a *options.Arg, missing int, _ []argfile.Word) {
	switch offloads := a.Is(selectFlag, optionsFlag); {
	case missing > 0, offloads && a.Value() == "":
		options.ErrorAt(s.Excusable, a, "%s", missingValue(a.Name, a.Words[0]))
		a.Inert = true
		s.Reader.Add(a)
	case offloads:
		checkList(a, s.Release, s.Hints, s.Excusable)
		s.addOffloadFlag(a)
	default:
		checkHostOption(a, s.Command, s.Excusable)
		s.AddGlobal(a)
	}
}

// cutOffload parts the value of -foffload= or -foffload-options= into its list
// of targets and its options. Options with no list are for every target.
func cutOffload(a *options.Arg) (list []string, given string, hasOptions bool) {
	if strings.HasPrefix(a.Value(), "-") {
		return nil, a.Value(), true
	}
	names, given, hasOptions := strings.Cut(a.Value(), "=")
	if list = strings.Split(names, ","); list[len(list)-1] == "" {
		list = list[:len(list)-1]
	}
	return list, given, hasOptions
}

// addOffloadFlag adds -foffload= or -foffload-options=, and opens the rule that it may be.
func (s syntax) addOffloadFlag(flag *options.Arg) {
	list, given, hasOptions := cutOffload(flag)
	if !hasOptions {
		s.AddGlobal(flag)
		return
	}
	pattern := strings.Join(list, ",")
	if strings.HasPrefix(flag.Value(), "-") {
		pattern = everyDevice
	}
	s.Reader.Add(flag)
	scope := s.OpenScope(flag, pattern, false)
	// GCC splits at spaces alone, and knows no quotes.
	words := argfile.WordsAt(flag.At, strings.FieldsFunc(given, func(c rune) bool { return c == ' ' })...)
	for len(words) > 0 {
		a, _ := s.Next(words)
		words = words[len(a.Words):]
		s.AddScoped(scope, a)
	}
}

// everyDevice is the pattern of GCC's options that name no target.
const everyDevice = "device"

func (s syntax) CheckInRule(a *options.Arg) {
	switch {
	case a.In(steers):
		s.RefuseSteering(a)
	case a.Scope.Pattern != "host" && slices.ContainsFunc(a.Words, func(word string) bool { return word == "" || strings.ContainsAny(word, shell.Space) }):
		s.ErrorAt(a, "GCC cannot hand '%s' in %s to a device", a, a.Quoted()).
			Notef("it splits a device's options at spaces, and knows no quotes")
	}
}

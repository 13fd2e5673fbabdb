package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// OptionNames returns the name of every option that some release has.
func OptionNames() []string {
	names := make([]string, len(optionTable))
	for i := range optionTable {
		names[i] = optionTable[i].name()
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Spelled returns the option whose whole name a word starts with, in any release,
// and how many words it takes. The name is "" if there is none.
func Spelled(word string) (name string, words int) {
	flag, _, joined := strings.Cut(word, "=")
	for i := range optionTable {
		switch o := &optionTable[i]; {
		case flag != "-"+o.short && flag != "--"+o.long:
		case joined || o.value == none:
			return o.name(), 1
		default:
			return o.name(), 2
		}
	}
	return "", 0
}

// AddsUp reports whether each use of an argument's option counts, and not only the last.
func AddsUp(a *options.Arg, r *release.Profile) bool {
	o := optionOf(a, r)
	return o == nil || o.list
}

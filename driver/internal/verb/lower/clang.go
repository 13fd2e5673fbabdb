package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// Which way of naming the targets works depends on the release and on the rest of the line.
func clangFamily() family {
	return family{
		ways: []func(*line){
			func(l *line) { l.lowerRules(); l.lowerLists(plainLists) },
			func(l *line) {
				if !l.isHIPCC() { // hipcc takes an --offload-arch= out of its rule
					l.lowerLists(confinedLists)
				}
			},
			func(l *line) { l.lowerLists(impliedTriples) },
		},
		knowsNative:  true,
		responseFlag: "@",
	}
}

// Clang does not report the arguments between these two as unused.
const (
	startQuiet = "--start-no-unused-arguments"
	endQuiet   = "--end-no-unused-arguments"
)

// mayFailUnused reports whether the compiler may have no use for the device side
// that is assumed, and would fail for that. Otherwise its warning is welcome.
func (l *line) mayFailUnused() bool {
	return (l.assumed != "" || l.isHIPCC()) && slices.ContainsFunc(l.Globals, func(a *options.Arg) bool { return strings.HasPrefix(a.Words[0], "-Werror") })
}

func quietly(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return slices.Concat([]string{startQuiet}, words, []string{endQuiet})
}

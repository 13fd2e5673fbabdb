package lower

import "slices"

// Which way of naming the targets works depends on the release and on the rest of the line.
func clangFamily() family {
	return family{
		ways: []func(*line){
			func(l *line) { l.lowerRules(); l.lowerLists(plainLists) },
			func(l *line) { l.lowerLists(confinedLists) },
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

func quietly(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return slices.Concat([]string{startQuiet}, words, []string{endQuiet})
}

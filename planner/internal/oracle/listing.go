package oracle

import (
	"slices"
	"strings"

	"github.com/google/shlex"
)

// A Listing is the output of -###, taken apart.
type Listing struct {
	Jobs     [][]string // each the program, then its arguments
	Errors   []string
	Warnings []string // each with the flag that controls it, if any
}

// Parse reads what Clang or offdrv printed for -###. It passes over notes and
// the lines that give the version.
func Parse(output string) Listing {
	var l Listing
	for line := range strings.Lines(output) {
		line = strings.TrimSuffix(line, "\n")
		if strings.HasPrefix(line, ` "`) {
			words, _ := shlex.Split(line) // a word with a line break cuts the job short
			l.Jobs = append(l.Jobs, words)
		} else if text, ok := message(line, "error: "); ok {
			l.Errors = append(l.Errors, text)
		} else if text, ok := message(line, "warning: "); ok {
			l.Warnings = append(l.Warnings, text)
		}
	}
	return l
}

// message returns what follows a severity, before which only the program's name may stand.
func message(line, severity string) (string, bool) {
	program, text, ok := strings.Cut(line, severity)
	return text, ok && !strings.Contains(strings.TrimSuffix(program, ": "), " ")
}

// takesDashedValue lists the flags of -cc1 whose value may itself start with a dash.
var takesDashedValue = []string{"-mllvm", "-target-feature", "-aux-target-feature", "-dwarf-debug-flags", "-record-command-line"}

// Units groups the arguments of a -cc1 job into flags, each with its values.
func Units(args []string) [][]string {
	var units [][]string
	for start := 0; start < len(args); {
		end := start + 1
		if end < len(args) && slices.Contains(takesDashedValue, args[start]) {
			end++
		}
		for end < len(args) && !strings.HasPrefix(args[end], "-") {
			end++
		}
		units, start = append(units, args[start:end]), end
	}
	return units
}

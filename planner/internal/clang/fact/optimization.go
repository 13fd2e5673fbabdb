package fact

import (
	"strconv"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
)

// An Optimization is the outcome of the -O options.
type Optimization struct {
	// Level is what follows -O: "0", "2", "s", "z", "g", "fast" or any other
	// text. It is "" if there is no such option.
	Level string
	From  *options.Arg
}

// Optimization returns the optimisation level.
func (q *Query) Optimization() Optimization {
	switch a := q.LastIn(class.Optimization); {
	case a == nil:
		return Optimization{}
	case a.Name == "-O":
		return Optimization{a.Value(), a}
	default:
		return Optimization{a.Name[len("-O"):], a}
	}
}

// Enabled reports whether a level other than -O0 was asked for.
func (o Optimization) Enabled() bool { return o.From != nil && o.From.Name != "-O0" }

// Fast reports whether the level is -Ofast.
func (o Optimization) Fast() bool { return o.From.Is("-Ofast") }

// Speed returns the level from 0 to 3 at which code is generated.
func (o Optimization) Speed() int {
	switch o.Level {
	case "fast":
		return 3
	case "s", "z":
		return 2
	case "g":
		return 1
	}
	n, _ := strconv.Atoi(o.Level)
	return min(max(n, 0), 3)
}

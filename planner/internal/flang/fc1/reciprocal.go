package fc1

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// reciprocalEstimates hands on -mrecip=, which lists the operations that may be estimated.
func reciprocalEstimates(b *builder) {
	a := b.Last("-mrecip", "-mrecip=")
	switch {
	case a == nil:
	case len(a.Values) == 0:
		b.words.Add(a, "-mrecip=all")
	default:
		checkEstimates(b, a)
		b.words.Add(a, "-mrecip="+strings.Join(a.Values, ","))
	}
}

// checkEstimates refuses the first bad entry. An entry is [!]OPERATION[:STEPS], and no two may overlap.
func checkEstimates(b *builder, a *options.Arg) {
	var seen []string
	for _, entry := range a.Values {
		entry, negated := strings.CutPrefix(entry, "!")
		name, steps, hasSteps := strings.Cut(entry, ":")
		standsAlone := len(a.Values) == 1 && !negated && slices.Contains([]string{"all", "none", "default"}, name)
		overlaps := func(other string) bool { return strings.HasPrefix(name, other) || strings.HasPrefix(other, name) }
		switch {
		case hasSteps && (len(steps) != 1 || steps[0] < '0' || steps[0] > '9'):
			b.Log.Errorf("invalid value '%s' in 'mrecip='", steps)
		case !standsAlone && !canBeEstimated(name):
			b.Log.Errorf("unknown argument: '%s'", entry).
				Notef("-mrecip= takes all, none or default, or a list of operations such as div, sqrtf and vec-divd")
		case slices.ContainsFunc(seen, overlaps):
			b.Log.Errorf("invalid value '%s' in 'mrecip='", entry).Notef("the list names that operation twice")
		default:
			seen = append(seen, name)
			continue
		}
		return
	}
}

// canBeEstimated reports whether a name is an operation's. A last letter limits it to one precision.
func canBeEstimated(name string) bool {
	return slices.Contains([]string{"div", "divh", "divf", "divd", "sqrt", "sqrth", "sqrtf", "sqrtd"}, strings.TrimPrefix(name, "vec-"))
}

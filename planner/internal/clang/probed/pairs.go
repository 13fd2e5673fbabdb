package probed

import (
	"slices"
	"sort"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
)

// A Relation is what becomes of an option when another is given too.
type Relation uint8

// The relations.
const (
	Independent Relation = iota // each has its own effect
	IsUsed                      // likewise, and the other makes the driver look at it
	Loses                       // only the other has its effect
	Wins                        // the other has no effect
	Clashes                     // together they do something else
)

// Relations give an option's relation to another that stands before or after it.
type Relations struct{ Earlier, Later Relation }

// A pairing holds the options with which one option has the same relations.
type pairing struct {
	name      string
	relations Relations
	others    string // separated by spaces
}

// PairName returns the name under which an option is paired with others. The
// many ways to turn on debug information or optimisation count as one each.
func PairName(a *options.Arg) string {
	switch {
	case a.Is("-g0", "-ggdb0", "-O0"):
	case a.In(class.Debug):
		return "-g"
	case a.In(class.Optimization):
		return "-O"
	}
	return a.Name
}

// A Field holds the options of one job, to tell what they do to each other.
type Field struct {
	args, rest options.Args
	spans      map[string]span // by name, made when first needed
}

// A span says where the arguments of one option stand.
type span struct {
	first, last *options.Arg
	ruled       bool // a written rule has taken the option
	uniform     bool // all have the same values
}

// NewField returns the field of a job's arguments. The rest are those among
// them that no written rule has taken.
func NewField(args, rest options.Args) *Field { return &Field{args: args, rest: rest} }

// Relation returns what becomes of one of the rest among all the others. It is
// never Wins: the loser is either told so itself, or was taken by a rule that
// knows nothing of the winner, which is a clash.
func (f *Field) Relation(a *options.Arg) Relation {
	own, worst := PairName(a), Independent
	i := sort.Search(len(pairings), func(i int) bool { return pairings[i].name >= own })
	for ; i < len(pairings) && pairings[i].name == own; i++ {
		for name := range strings.SplitSeq(pairings[i].others, " ") {
			other, present := f.span(name)
			if !present || name == own && other.uniform && pairings[i].relations.Later == Clashes {
				continue
			}
			if other.first.Index < a.Index {
				worst = max(worst, pairings[i].relations.Earlier.against(other))
			}
			if other.last.Index > a.Index {
				worst = max(worst, pairings[i].relations.Later.against(other))
			}
		}
	}
	return worst
}

func (r Relation) against(other span) Relation {
	switch {
	case r != Wins:
		return r
	case other.ruled:
		return Clashes
	}
	return Independent
}

func (f *Field) span(name string) (span, bool) {
	if f.spans == nil {
		f.measure()
	}
	s, ok := f.spans[name]
	return s, ok
}

func (f *Field) measure() {
	f.spans = make(map[string]span, min(len(f.args), 24)) // most of a long line repeats a few options
	for _, a := range f.args {
		s, seen := f.spans[PairName(a)]
		if !seen {
			s = span{first: a, ruled: true, uniform: true}
		}
		s.last, s.uniform = a, s.uniform && slices.Equal(a.Values, s.first.Values)
		f.spans[PairName(a)] = s
	}
	for _, a := range f.rest {
		s := f.spans[PairName(a)]
		s.ruled = false
		f.spans[PairName(a)] = s
	}
}

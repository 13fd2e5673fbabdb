package builddiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/planner"
)

// An outcome is the comparison of one file's two commands. It is empty if they run no compiler.
type outcome struct {
	file     build.File
	only     diff.Change // set if one side lacks the file
	report   *diff.Report
	key      string
	releases [2]string
	unread   *build.Cause
	caveats  []*build.Cause
	hostOnly bool // the build's own command asks for no GPU code
}

// A comparer remembers the outcome of each pair of shapes.
type comparer map[[2]string]outcome

// compareBuilds compares the commands of two builds, either of which may be nil.
func (c comparer) compareBuilds(a, b *build.Command) outcome {
	switch {
	case a == nil && b == nil:
		return outcome{}
	case a == nil && b.Fault == nil:
		return outcome{file: b.File, only: diff.Added}
	case b == nil && a.Fault == nil:
		return outcome{file: a.File, only: diff.Removed}
	}
	a, b = cmp.Or(a, b), cmp.Or(b, a)
	return c.share(a, b, func(shapedA, shapedB *build.Command) outcome {
		o := comparePlans(shapedA, shapedB, movesOf(a, b))
		if o.hostOnly = o.unread != nil && !a.ForGPU() && !b.ForGPU(); o.hostOnly && a.Fault == nil && b.Fault == nil {
			// Host code of any compiler can still be compared word for word.
			report := compareWords(shapedA, shapedB, movesOf(a, b))
			return outcome{report: report, key: keyOf(report)}
		}
		return o
	})
}

// compareVariants compares a command under two sets of extra words.
func (c comparer) compareVariants(command *build.Command, words [2][]string) outcome {
	return c.share(command.With(words[0]), command.With(words[1]), func(a, b *build.Command) outcome {
		if !command.IsModelled() {
			a, b = command, command // a side's flags must not decide which compiler it is
		}
		o := comparePlans(a, b, nil)
		o.hostOnly = o.unread != nil && !command.ForGPU()
		return o
	})
}

// share compares the shapes of two commands, so that files which differ in the
// same way have the same report, and most need no plan of their own.
func (c comparer) share(a, b *build.Command, compare func(a, b *build.Command) outcome) outcome {
	kept := differing(a, b)
	shapeA, shapeB := a.Shape(kept), b.Shape(kept)
	key := [2]string{shapeA.Key, shapeB.Key}
	o, ok := c[key]
	if faulty := a.Fault != nil || b.Fault != nil; !ok || faulty {
		o = build.Guarded(b.InShape(shapeB), func(shaped *build.Command) outcome { return compare(a.InShape(shapeA), shaped) })
		if !faulty {
			c[key] = o
		}
	}
	o.file = b.File
	return o
}

func comparePlans(a, b *build.Command, moves moves) (o outcome) {
	var sides [2]*diff.Side
	// B comes first, since it is what a fault is reported through.
	for side, command := range slices.Backward([]*build.Command{a, b}) {
		result, cause := command.Understand()
		if cause != nil {
			return outcome{unread: cause}
		}
		sides[side] = diff.FromPlan("", result.Plan)
		if command.ForGPU() {
			o.releases[side], o.caveats = result.Release.String(), append(o.caveats, build.Caveats(result)...)
		}
	}
	if moves != nil {
		sides[1].Respell(sides[0], moves.back)
	}
	o.report = diff.Compare(sides[0], sides[1])
	o.key = keyOf(o.report)
	return o
}

// differing returns the words that must stand for themselves in the shapes of two
// commands: those that only one has, and the macros and folders that they bear on.
func differing(a, b *build.Command) map[string]bool {
	if slices.Equal(a.Words, b.Words) {
		return nil
	}
	kept := map[string]bool{}
	keep := func(words ...string) {
		for _, word := range words {
			kept[word] = true
		}
	}
	only := slices.Concat(without(a.Words, b.Words), without(b.Words, a.Words))
	keep(only...)
	if a.KeepsMacros() != b.KeepsMacros() {
		keep(starting(a.Words, "-D", "-I")...)
	}
	if foldersA, foldersB := starting(a.Words, "-I"), starting(b.Words, "-I"); !slices.Equal(foldersA, foldersB) {
		keep(slices.Concat(foldersA, foldersB)...)
	}
	// Macros of one name compete, and a rule may hold one.
	text := strings.Join(slices.Concat(only, middles(starting(a.Words, "-D", "-U"), starting(b.Words, "-D", "-U"))), " ")
	for _, word := range starting(b.Words, "-D") {
		if strings.Contains(text, build.NameIn(word)) {
			keep(word)
		}
	}
	for _, c := range []*build.Command{a, b} {
		for word := range kept {
			if word[0] != '-' && c.Path(word) == c.File.Path() {
				delete(kept, word)
			}
		}
	}
	return kept
}

// without returns the words that the others lack.
func without(words, others []string) []string {
	words, others = label.TrimCommon(words, others)
	present := make(map[string]bool, len(others))
	for _, word := range others {
		present[word] = true
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" || present[word] })
}

func middles(a, b []string) []string {
	a, b = label.TrimCommon(a, b)
	return slices.Concat(a, b)
}

func starting(words []string, prefixes ...string) (found []string) {
	for _, word := range words {
		if len(word) > 2 && slices.Contains(prefixes, word[:2]) {
			found = append(found, word)
		}
	}
	return found
}

// compareWords compares two commands that cannot be planned.
func compareWords(a, b *build.Command, moves moves) *diff.Report {
	wordsA, wordsB := a.Words[a.Place:], slices.Clone(b.Words[b.Place:])
	for i, word := range wordsB {
		if back := moves.back(word); back != word && slices.Contains(wordsA, back) {
			wordsB[i] = back
		}
	}
	r := &diff.Report{Same: slices.Equal(wordsA, wordsB), Targets: []*diff.Target{}, Jobs: []*diff.Job{}}
	if r.Same {
		return r
	}
	words := diff.Words{Removed: append([]string{}, without(wordsA, wordsB)...), Added: append([]string{}, without(wordsB, wordsA)...), Reordered: []diff.Order{}}
	if len(words.Removed)+len(words.Added) == 0 {
		wordsA, wordsB = label.TrimCommon(wordsA, wordsB)
		words.Reordered = append(words.Reordered, diff.Order{A: wordsA, B: wordsB})
	}
	r.Jobs = append(r.Jobs, &diff.Job{Change: diff.Changed, Target: "host", Step: planner.Compile, ToolA: a.Program(), ToolB: b.Program(), Words: words})
	return r
}

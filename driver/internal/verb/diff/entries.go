package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// An outcome is the comparison of one file's two commands. It is empty if they run no compiler.
type outcome struct {
	file      report.File
	only      compare.Change // set if one side lacks the file
	report    *compare.Report
	key       string
	releases  [2]string
	compilers [2]string
	unread    *report.Cause
	hostOnly  bool // the build's own command asks for no GPU code
}

// A comparer remembers the outcome of each pair of cache keys.
type comparer map[[2]string]outcome

// compareBuilds compares the commands of two builds, either of which may be nil.
func (c comparer) compareBuilds(a, b *build.Command) outcome {
	switch {
	case a == nil && b == nil:
		return outcome{}
	case a == nil && b.Fault == nil:
		return outcome{file: b.File, only: compare.Added}
	case b == nil && a.Fault == nil:
		return outcome{file: a.File, only: compare.Removed}
	}
	a, b = cmp.Or(a, b), cmp.Or(b, a)
	return c.share(a, b, func(generalA, generalB *build.Command) outcome {
		o := comparePlans(generalA, generalB, movesOf(a, b))
		if o.hostOnly = o.unread != nil && !a.ForGPU() && !b.ForGPU(); o.hostOnly && a.Fault == nil && b.Fault == nil {
			// Host code of any compiler can still be compared word for word.
			report := compareWords(generalA, generalB, movesOf(a, b))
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

// share compares two commands with stand-ins for their files, so that files which differ in the
// same way have the same report, and most need no plan of their own.
func (c comparer) share(a, b *build.Command, compare func(a, b *build.Command) outcome) outcome {
	kept := differing(a, b)
	keyA, keyB := a.CacheKey(kept), b.CacheKey(kept)
	key := [2]string{keyA.Text, keyB.Text}
	o, ok := c[key]
	if faulty := a.Fault != nil || b.Fault != nil; !ok || faulty {
		o = build.Guarded(b.WithStandIns(keyB), func(general *build.Command) outcome { return compare(a.WithStandIns(keyA), general) })
		if !faulty {
			c[key] = o
		}
	}
	o.file = b.File
	return o
}

func comparePlans(a, b *build.Command, moves moves) (o outcome) {
	var sides [2]*compare.Side
	var plans [2]*planner.Plan
	// B comes first, since it is what a fault is reported through.
	for side, command := range slices.Backward([]*build.Command{a, b}) {
		result, cause := command.Understand()
		if cause != nil {
			return outcome{unread: cause}
		}
		sides[side], plans[side] = compare.OfPlan("", result.Plan), result.Plan
		if command.ForGPU() {
			sides[side].WithWarnings(result.Diagnostics)
			o.releases[side], o.compilers[side] = result.Release.String(), sides[side].Label()
		} else {
			sides[side].Toolchain = nil // host code is not offdrv's to judge
		}
	}
	if moves != nil {
		sides[1].Respell(sides[0], moves.back)
	}
	o.report = compare.Sides(sides[0], sides[1])
	if !o.report.Same && compare.IsUpgrade(plans[0], plans[1]) {
		// The macros and files may be stand-ins here, and the jobs show those anyway.
		o.report.Program = slices.DeleteFunc(compare.Program(plans[0], plans[1]), func(c compare.FactChange) bool {
			return c.Topic == planner.AboutMacros || c.Topic == planner.AboutCompile
		})
	}
	if doubts := o.report.Doubts; len(doubts) > 0 {
		o.report, o.unread = nil, &report.Cause{Message: doubts[0], Notes: doubts[1:]}
		return o
	}
	o.key = keyOf(o.report)
	return o
}

// differing returns the words that must stand for themselves in the cache keys of two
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
	words, others = spell.TrimCommon(words, others)
	present := make(map[string]bool, len(others))
	for _, word := range others {
		present[word] = true
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" || present[word] })
}

func middles(a, b []string) []string {
	a, b = spell.TrimCommon(a, b)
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
func compareWords(a, b *build.Command, moves moves) *compare.Report {
	wordsA, wordsB := a.Words[a.Place:], slices.Clone(b.Words[b.Place:])
	for i, word := range wordsB {
		if back := moves.back(word); back != word && slices.Contains(wordsA, back) {
			wordsB[i] = back
		}
	}
	r := &compare.Report{Same: slices.Equal(wordsA, wordsB), Targets: []*compare.Target{}, Jobs: []*compare.Job{}}
	if r.Same {
		return r
	}
	words := compare.Words{Removed: append([]string{}, without(wordsA, wordsB)...), Added: append([]string{}, without(wordsB, wordsA)...), Reordered: []compare.Order{}}
	if len(words.Removed)+len(words.Added) == 0 {
		wordsA, wordsB = spell.TrimCommon(wordsA, wordsB)
		words.Reordered = append(words.Reordered, compare.Order{A: wordsA, B: wordsB})
	}
	r.Jobs = append(r.Jobs, &compare.Job{Change: compare.Changed, Target: "host", Step: planner.Compile, ToolA: a.Program(), ToolB: b.Program(), Words: words})
	return r
}

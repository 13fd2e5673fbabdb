package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gcc"
	"github.com/offdrv/offdrv/options/internal/lowering"
)

// Lowering returns GCC's way to spell offdrv's arguments.
func Lowering(*options.Command) lowering.Family {
	return lowering.Family{Ways: []func(*lowering.Line){lower}, ResponseFlag: "@"}
}

func lower(l *lowering.Line) {
	for _, s := range l.Scopes {
		if s.IsPattern() {
			l.Edits[s.Flag] = ruleWords(s)
		}
	}
	if l.Host.Model != 0 && slices.ContainsFunc(l.Args, lowering.IsOwnList) {
		lowerLists(l)
	}
}

// lowerLists puts one -foffload= in the place of the first list. GCC cannot
// take a target away, so its own lists are folded into that one.
func lowerLists(l *lowering.Line) {
	var first *options.Arg
	for _, a := range l.Args {
		selects := a.Is("-foffload=") && !strings.HasPrefix(a.Value(), "-")
		if selects {
			l.Edits[a] = ruleWords(a.Carries)
		}
		if first == nil && (selects || lowering.IsOwnList(a)) {
			first = a
		}
	}
	list := "disable"
	if len(l.Targets) > 0 {
		list = tripleList(l.Targets)
	}
	l.Edits[first] = slices.Insert(l.Edits[first], 0, "-foffload="+list)
	for i, c := range l.Choices {
		if words := gcc.Of(l.Command).ArchOptions[i]; words != nil {
			l.Edits[c.Arg] = append(l.Edits[c.Arg], "-foffload-options="+tripleList(c.Targets)+"="+strings.Join(words, " "))
		}
	}
}

// ruleWords returns the words that give a rule's options to its targets. The rule may be nil.
func ruleWords(s *options.Scope) (words []string) {
	if s == nil {
		return nil
	}
	for _, a := range s.Args {
		if !a.Inert {
			words = append(words, a.Words...)
		}
	}
	switch {
	case len(s.Targets) == 0 || len(words) == 0:
		return nil
	case !s.Targets[0].Device:
		return words
	case s.Pattern == "device":
		return []string{"-foffload-options=" + strings.Join(words, " ")}
	}
	return []string{"-foffload-options=" + tripleList(s.Targets) + "=" + strings.Join(words, " ")}
}

func tripleList(targets []options.Target) string {
	var triples []string
	for _, t := range targets {
		triples = append(triples, string(t.Triple))
	}
	return strings.Join(triples, ",")
}

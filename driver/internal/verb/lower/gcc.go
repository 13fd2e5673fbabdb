package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

func gccFamily() family { return family{ways: []func(*line){lowerForGCC}, responseFlag: "@"} }

func lowerForGCC(l *line) {
	for _, s := range l.Scopes {
		if s.IsPattern() {
			l.edits[s.Flag] = gccRule(s)
		}
	}
	if l.Host.Model != 0 && slices.ContainsFunc(l.Args, isOwnList) {
		l.writeGCCTargets()
	}
}

func isOwnList(a *options.Arg) bool {
	return a.IsOwn() && a.Is("--offload=", "--no-offload=", "--offload-arch=", "--no-offload-arch=")
}

// writeGCCTargets puts one -foffload= in the place of the first list. GCC cannot
// take a target away, so its own lists are folded into that one.
func (l *line) writeGCCTargets() {
	var first *options.Arg
	for _, a := range l.Args {
		selects := a.Is("-foffload=") && !strings.HasPrefix(a.Value(), "-")
		if selects {
			l.edits[a] = gccRule(a.Carries)
		}
		if first == nil && (selects || isOwnList(a)) {
			first = a
		}
	}
	list := "disable"
	if len(l.Targets) > 0 {
		list = gccTriples(l.Targets)
	}
	l.edits[first] = slices.Insert(l.edits[first], 0, "-foffload="+list)
	for _, c := range l.Choices {
		if c.Options != nil {
			l.edits[c.Arg] = append(l.edits[c.Arg], "-foffload-options="+gccTriples(c.Targets)+"="+strings.Join(c.Options, " "))
		}
	}
}

// gccRule returns the words that give a rule's options to its targets. The rule may be nil.
func gccRule(s *options.Scope) (words []string) {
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
	return []string{"-foffload-options=" + gccTriples(s.Targets) + "=" + strings.Join(words, " ")}
}

func gccTriples(targets []options.Target) string {
	var triples []string
	for _, t := range targets {
		triples = append(triples, string(t.Triple))
	}
	return strings.Join(triples, ",")
}

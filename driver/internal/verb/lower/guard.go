package lower

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// guards reports whether ccache will read the result. It may stand behind a link with a compiler's name.
func (l *line) guards() bool {
	if l.cached == nil {
		programs := slices.Concat(l.tool, l.typed[:l.Invocation.Place+1])
		l.cached = new(slices.ContainsFunc(programs, func(name string) bool {
			return spell.Program(name) == "ccache" || l.machine != nil && spell.Program(l.machine.Follow(name)) == "ccache"
		}))
	}
	return *l.cached
}

// guard returns words that must stay together and in their place, marked so if ccache will read them.
func (l *line) guard(words ...string) []string {
	if !l.guards() {
		return words
	}
	var guarded []string
	for _, word := range words {
		guarded = append(guarded, ccache.Skip, word)
	}
	return guarded
}

// guardPair guards a flag and its value. ccache moves only some values away from nvcc's flags.
func (l *line) guardPair(flag, value string) []string {
	if l.Release.Family == release.NVCC && !ccache.PartsForNVCC(flag, value) {
		return []string{flag, value}
	}
	return l.guard(flag, value)
}

// needGuards returns the compiler's own arguments that ccache would break: each
// pair, and the options before a rule that compete with one inside it.
func (l *line) needGuards() map[*options.Arg]bool {
	if len(l.Scopes) == 0 && !slices.ContainsFunc(l.Args, ccache.IsPair) || !l.guards() {
		return nil
	}
	need, inRules := map[*options.Arg]bool{}, map[string]bool{}
	for _, a := range slices.Backward(l.Args) {
		_, edited := l.edits.Words[a]
		switch order := ccache.Order(a); {
		case a.Scope != nil:
			inRules[order] = order != "" && l.Release.Family == release.Clang // the others' rules are not marked as a whole
		case edited || l.isGuarded(a):
		case ccache.IsPair(a) || inRules[order]:
			need[a] = true
		}
	}
	return need
}

// isGuarded reports whether the user has marked an argument already.
func (l *line) isGuarded(a *options.Arg) bool {
	return a.Span.First > 0 && l.args[a.Span.First-1] == ccache.Skip || slices.Contains(a.Words, ccache.Skip)
}

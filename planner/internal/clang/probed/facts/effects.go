package facts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// Effects holds what each spelling does in each release.
type Effects map[*release.Profile]map[string]*Spelling

// A Spelling holds what an option does to each kind of job.
type Spelling [probed.Kinds]ByValue

// ByValue holds the effects on one kind of job, by value or pattern. It always
// has one for [probed.AnyValue].
type ByValue map[string]probed.Effect

// NewSpelling returns a spelling that no job looks at.
func NewSpelling() *Spelling {
	s := new(Spelling)
	for kind := range s {
		s[kind] = ByValue{probed.AnyValue: {Use: probed.Unused}}
	}
	return s
}

// Values returns the values and patterns that have an effect of their own on
// some kind of job, from the general to the particular.
func (s *Spelling) Values() []string {
	var values []string
	for _, effects := range s {
		values = slices.AppendSeq(values, maps.Keys(effects))
	}
	slices.SortFunc(values, CompareValues)
	return slices.Compact(values)
}

// CompareValues orders values from the general to the particular.
func CompareValues(a, b string) int {
	generality := func(v string) int { return slices.Index([]string{probed.AnyNumber, probed.AnyValue}, v) }
	return cmp.Or(generality(b)-generality(a), strings.Compare(a, b))
}

// At returns the effect that holds for a value or a pattern.
func (b ByValue) At(value string) probed.Effect {
	if e, ok := b[value]; ok {
		return e
	}
	return b.general(value)
}

func (b ByValue) general(value string) probed.Effect {
	if e, ok := b[probed.AnyNumber]; ok && probed.IsNumber(value) {
		return e
	}
	return b[probed.AnyValue]
}

// follows reports whether the effect of a value goes without saying.
func (b ByValue) follows(value string) bool {
	switch value {
	case probed.AnyValue:
		return Same(b[value], probed.Effect{Use: probed.Unused})
	case probed.AnyNumber:
		return Same(b[value], b[probed.AnyValue])
	}
	return Same(Replaced(b[value], probed.TheValue, value), Replaced(b.general(value), probed.TheValue, value))
}

// ReadEffects reads a file that [Effects.Text] wrote.
func ReadEffects(name string) (Effects, error) {
	all := Effects{}
	for _, r := range release.All() {
		all[r] = map[string]*Spelling{}
	}
	return all, readLines(name, all.add)
}

func (all Effects) add(words []string) error {
	if len(words) < 5 {
		return errors.New("a fact needs a spelling, a value, releases, jobs and an effect")
	}
	releases, badReleases := release.ParseRanges(words[2])
	kinds, badKinds := parseKinds(words[3])
	effect, badEffect := parseEffect(words[4:])
	if err := cmp.Or(badReleases, badKinds, badEffect); err != nil {
		return err
	}
	for _, r := range releases.Profiles() {
		if all[r][words[0]] == nil {
			all[r][words[0]] = NewSpelling()
		}
		for kind, effects := range all[r][words[0]] {
			if kinds.has(probed.Kind(kind)) {
				effects[words[1]] = effect
			}
		}
	}
	return nil
}

const effectsHeader = `# What each of Clang's options does to each kind of job, as ./probe found it.
# go generate turns this into Go, and docs/generators.md explains the words.
# SPELLING VALUE RELEASES JOBS EFFECT. An option is unused where no line says otherwise.
`

// An observation is an effect of a spelling with a value.
type observation struct{ spelling, value, effect string }

// Text returns the facts, sorted by spelling.
func (all Effects) Text() []byte {
	type line struct {
		observation
		releases release.Set
	}
	kinds := map[line]kindSet{}
	for c, byKind := range all.observations() {
		for kind, releases := range byKind {
			if releases != 0 {
				kinds[line{c, releases}] |= 1 << kind
			}
		}
	}
	out := bytes.NewBufferString(effectsHeader)
	for _, l := range slices.SortedFunc(maps.Keys(kinds), func(a, b line) int {
		return cmp.Or(strings.Compare(a.spelling, b.spelling), CompareValues(a.value, b.value), strings.Compare(a.effect, b.effect), cmp.Compare(kinds[a], kinds[b]))
	}) {
		fmt.Fprintln(out, l.spelling, quote(l.value), l.releases.Ranges(), kinds[l], l.effect)
	}
	return out.Bytes()
}

// observations returns the releases in which each observation holds, for each kind of job.
func (all Effects) observations() map[observation][probed.Kinds]release.Set {
	observations := map[observation][probed.Kinds]release.Set{}
	for r, spellings := range all {
		for spelling, s := range spellings {
			idle := s.idle() // and yet it needs a line, to show that it was tried
			for kind, effects := range s {
				for value, e := range effects {
					if !effects.follows(value) || idle && value == probed.AnyValue {
						c := observation{spelling, value, Text(e)}
						releases := observations[c]
						releases[kind] |= r.Set
						observations[c] = releases
					}
				}
			}
		}
	}
	return observations
}

func (s *Spelling) idle() bool {
	for _, effects := range s {
		for value := range effects {
			if !effects.follows(value) {
				return false
			}
		}
	}
	return true
}

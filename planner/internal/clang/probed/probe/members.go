package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// A member is an argument that stands for its option in trials of pairs.
type member struct {
	*options.Arg
	twin  *member      // the same option with a value that does something else, or nil
	alone func() signs // nil signs if it cannot take part
}

// everyday holds the values with which options that people combine freely take part.
var everyday = map[string][]string{
	"-O": {"2", "s"}, "-std=": {"c++20", "c++14", "c23", "c99"}, "-fsanitize=": {"address", "undefined"},
}

// described lists the options whose effect on others the kinds of jobs already describe.
var described = []string{"-fopenmp", "-fopenmp=", "-fno-openmp", "--target="}

// standIns lists the options that take part for those which are paired under one name.
var standIns = []string{"-gline-tables-only", "-gdwarf-4", "-Ofast"}

// members returns the arguments that stand for each option, by the name under which it is paired.
func (b *bench) members(all []*option) map[string][]*member {
	byName := map[string]*option{}
	for _, o := range all {
		if old := byName[o.Name]; old == nil || old.Spelling() != o.Name && o.Spelling() == o.Name {
			byName[o.Name] = o
		}
	}
	members := map[string][]*member{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		o := byName[name]
		partner := probed.PairName(o.Arg)
		if o.Is(loners...) || o.Is(described...) || partner != name && !o.Is(standIns...) {
			continue
		}
		values := b.examples(o)
		for i, value := range values[:max(1, len(everyday[name]))] {
			m := b.member(o, value)
			if i == 0 && len(values) > 1 {
				m.twin = b.member(o, values[1])
			}
			members[partner] = append(members[partner], m)
		}
	}
	return members
}

// member takes an argument's signs from the facts where they are all there.
func (b *bench) member(o *option, value string) *member {
	a := o.with(value)
	return &member{Arg: a, alone: sync.OnceValue(func() signs {
		var effects []probed.Effect
		for _, kind := range b.kinds {
			effects = append(effects, o.facts[kind].At(value))
		}
		if s := b.foreseen(a, effects); s != nil && !s.has(refusal) && everyday[o.Name] == nil {
			return s
		}
		if found := b.tryOnce([]*options.Arg{a}); !found.reshaped && !found.troubled() {
			return b.seen(found, []*options.Arg{a})
		}
		return nil
	})}
}

// examples returns values of an option, first those that do the most in the scenario.
func (b *bench) examples(o *option) (values []string) {
	switch {
	case !o.takesValue() || o.Is(passesFlags...):
		return []string{probed.AnyValue}
	case everyday[o.Name] != nil:
		return everyday[o.Name]
	}
	known := slices.DeleteFunc(o.facts.Values(), func(v string) bool { return v == "" })
	slices.SortStableFunc(known, func(x, y string) int { return cmp.Compare(b.interest(o, y), b.interest(o, x)) })
	for _, v := range known {
		if values = append(values, v); isPattern(v) {
			values = append(values, "1")
		}
	}
	return values
}

// interest ranks a value: changing words, then being accepted, then being unknown, then being refused.
func (b *bench) interest(o *option, value string) int {
	best := 0
	for _, kind := range b.kinds {
		switch e := o.facts[kind].At(value); {
		case len(e.Add)+len(e.Remove) > 0:
			return 3
		case e.Use == probed.Unknown:
			best = max(best, 1)
		case !refusesValue(e):
			best = 2
		}
	}
	return best
}

// changes returns the signs by which pairs are judged.
func changes(s signs) signs { return s.only(added, removed, warning, refusal) }

func (m *member) unused() bool { return m.alone().has(unusedAsWarning, unusedAsError) }

// behaviour describes a member and its changes, whichever jobs they are in.
func (m *member) behaviour() string {
	var all []string
	for s := range changes(m.alone()) {
		all = append(all, fmt.Sprint(s.sort, s.text))
	}
	slices.Sort(all)
	return fmt.Sprint(m.Words, m.unused(), slices.Compact(all))
}

// topics returns what an option is about: the first word of its name, and the
// flags that it adds or removes. Options can meet where they share a topic.
func (o *option) topics() map[string]bool {
	topics := map[string]bool{subject(o.Name): true}
	for _, byValue := range o.facts {
		for _, e := range byValue {
			for _, u := range e.Add {
				topics[topicOf(strings.ReplaceAll(u.Words, probed.TheArg, o.Name))] = true
			}
			for _, unit := range e.Remove {
				topics[topicOf(unit)] = true
			}
		}
	}
	return topics
}

// topicOf tells apart the many values of the flags that serve every purpose.
func topicOf(unit string) string {
	if flag, value, _ := strings.Cut(unit, " "); slices.Contains(takesDashedValue, flag) {
		return flag + family(strings.TrimLeft(value, "+-"))
	}
	return family(unit)
}

// subject returns "xray" for -fno-xray-instrument.
func subject(name string) string {
	name = strings.TrimLeft(family(name), "-")
	word, _, _ := strings.Cut(name[min(1, len(name)):], "-")
	return word
}

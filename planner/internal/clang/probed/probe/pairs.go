package main

import (
	"log"
	"maps"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/clang/probed/facts"
)

// popular lists the options that act on many which share no topic with them.
var popular = []string{"-O", "-g", "-flto=", "-fsanitize=", "-ffast-math", "-fPIC", "-std="}

// A pairing judges pairs of options on one scenario after another.
type pairing struct {
	old, found facts.Pairs
	candidates [][2]string
	met        map[string]bool // the behaviours that an earlier scenario has shown
}

// studyPairs judges the pairs for which this is the last release to have both options.
func studyPairs(r *release.Profile, benches []*bench, all []*option, known facts.Pairs) {
	p := &pairing{old: known, found: candidates(r, all, known), met: map[string]bool{}}
	p.candidates = p.found.Sorted()
	for _, b := range benches {
		if b.pairs != noPairs && !b.absent {
			before := b.runs.Load()
			p.study(b, b.members(all))
			log.Printf("%5d runs for pairs on %s", b.runs.Load()-before, b.command)
		}
	}
	maps.Copy(known, p.found)
}

// candidates returns the pairs that can meet: those that have met before, and
// a changed option with itself, the popular ones and those that share a topic.
func candidates(r *release.Profile, all []*option, known facts.Pairs) facts.Pairs {
	present, later, isNewest := map[string]bool{}, laterNames(r), r == release.Newest()
	byTopic := map[string][]string{}
	for _, o := range all {
		present[probed.PairName(o.Arg)] = true
		for topic := range o.topics() {
			byTopic[topic] = append(byTopic[topic], probed.PairName(o.Arg))
		}
	}
	found := facts.Pairs{}
	for names := range known {
		if present[names[0]] && present[names[1]] && !(later[names[0]] && later[names[1]]) {
			found[names] = [2]probed.Relation{}
		}
	}
	for _, o := range all {
		name := probed.PairName(o.Arg)
		if later[name] || isNewest && !o.changed {
			continue
		}
		partners := slices.Clone(popular)
		for topic := range o.topics() {
			partners = append(partners, byTopic[topic]...)
		}
		for _, partner := range partners {
			if present[partner] {
				found[[2]string{name, partner}], found[[2]string{partner, name}] = [2]probed.Relation{}, [2]probed.Relation{}
			}
		}
	}
	return found
}

func laterNames(r *release.Profile) map[string]bool {
	names := map[string]bool{}
	for _, later := range release.All() {
		if later.Number > r.Number {
			for a := range options.Catalog(later) {
				names[probed.PairName(a)] = true
			}
		}
	}
	return names
}

// A match is a trial of two members, in order.
type match struct {
	trial
	names         [2]string
	first, second *member
}

func (p *pairing) study(b *bench, members map[string][]*member) {
	var matches []*match
	behaviours := map[*member]string{}
	for _, names := range p.candidates {
		settled := p.found[names] == [2]probed.Relation{probed.Clashes, probed.Clashes}
		if settled || b.pairs == negations && family(names[0]) != family(names[1]) {
			continue
		}
		for _, pair := range lineUps(members[names[0]], members[names[1]]) {
			for _, m := range pair {
				if behaviours[m] == "" {
					behaviours[m] = m.behaviour()
				}
			}
			if m := p.match(names, pair[0], pair[1]); m != nil && !(p.met[behaviours[pair[0]]] && p.met[behaviours[pair[1]]]) {
				matches = append(matches, m)
			}
		}
	}
	var trials []*trial
	for _, m := range matches {
		trials = append(trials, &m.trial)
	}
	b.settle(trials)
	for _, m := range matches {
		r := p.found[m.names]
		p.found[m.names] = [2]probed.Relation{merged(r[0], m.first, m.second, m.signs), merged(r[1], m.second, m.first, m.signs)}
	}
	for _, behaviour := range behaviours {
		p.met[behaviour] = true
	}
}

// lineUps returns each of the first before each of the second. A member meets itself as its twin.
func lineUps(first, second []*member) (pairs [][2]*member) {
	for _, a := range first {
		for _, b := range second {
			if a != b {
				pairs = append(pairs, [2]*member{a, b})
			} else if a.twin != nil {
				pairs = append(pairs, [2]*member{a, a.twin}, [2]*member{a.twin, a})
			}
		}
	}
	return pairs
}

// match guesses that two members do what they did before. It returns nil if they cannot meet.
func (p *pairing) match(names [2]string, first, second *member) *match {
	idle := func(m *member) bool { return m.unused() && len(changes(m.alone())) == 0 }
	if first.alone() == nil || second.alone() == nil || idle(first) && idle(second) {
		return nil
	}
	m := &match{trial: trial{args: []*options.Arg{first.Arg, second.Arg}, guess: signs{}, hidden: signs{}}, names: names, first: first, second: second}
	for i, one := range []*member{first, second} {
		switch p.old[names][i] {
		case probed.Loses, probed.IsUsed:
			maps.Copy(m.hidden, one.alone())
		default:
			maps.Copy(m.guess, one.alone())
		}
	}
	maps.DeleteFunc(m.hidden, func(s sign, _ bool) bool { return m.guess[s] })
	if old := p.old[names]; slices.Contains(old[:], probed.Clashes) || m.guess.has(refusal) {
		m.guess = nil
	}
	return m
}

// relation returns what becomes of one member beside another.
func relation(m, other *member, both signs) probed.Relation {
	own, others, found := changes(m.alone()), changes(other.alone()), changes(both)
	sum := maps.Clone(own)
	maps.Copy(sum, others)
	switch {
	case both.has(reshape):
		return probed.Clashes
	case maps.Equal(found, sum):
		if m.unused() && !both.has(refusal) && !m.alone().only(unusedAsWarning, unusedAsError).within(both) {
			return probed.IsUsed
		}
		return probed.Independent
	case maps.Equal(found, others):
		return probed.Loses
	case maps.Equal(found, own):
		return probed.Wins
	}
	return probed.Clashes
}

// merged combines an earlier finding about a member with a new one. Where they
// disagree on what it does, the pair is not understood.
func merged(old probed.Relation, m, other *member, both signs) probed.Relation {
	switch found := relation(m, other, both); {
	case old == probed.Loses && found < probed.Loses && len(changes(m.alone())) > 0:
		return probed.Clashes
	case old >= probed.Loses && found >= probed.Loses && old != found:
		return probed.Clashes
	default:
		return max(old, found)
	}
}

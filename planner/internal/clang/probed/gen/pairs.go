package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// Millions of pairs are too many to try one by one. Two blocks of options are
// tried together, and split only if they do not add up.
const blockSize = 32

// A pairs collects what options do to each other, over all scenarios and releases.
type pairs struct {
	tried map[string]bool // each member with what it does alone

	mu        sync.Mutex
	rivalries map[[2]string]probed.Rivalry // of the first option to the second
}

// study tries every pair in which an option does something that it has not
// done in an earlier scenario or release.
func (p *pairs) study(b *bench, lessons []lesson) {
	var fresh, known []member
	for _, m := range b.members(lessons) {
		if key := m.behaviour(); p.tried[key] {
			known = append(known, m)
		} else {
			p.tried[key], fresh = true, append(fresh, m)
		}
	}
	log.Printf("%s: pairing %d options on %s", b.driver.release, len(fresh), b.command)
	p.recheck(b, fresh, known)
	if b.pairs == negations {
		p.negations(b, fresh, slices.Concat(fresh, known))
		return
	}
	freshBlocks, knownBlocks := blocks(fresh), blocks(known)
	inParallel(freshBlocks, func(block []member) bool {
		p.within(b, block)
		for _, other := range freshBlocks {
			if other[0].Arg != block[0].Arg {
				p.across(b, block, other)
			}
		}
		for _, other := range knownBlocks {
			p.across(b, block, other)
			p.across(b, other, block)
		}
		return true
	})
}

// negations tries each fresh member with itself and with its negation.
func (p *pairs) negations(b *bench, fresh, all []member) {
	positive := func(m member) string { return strings.TrimSuffix(strings.Replace(m.Name, "no-", "", 1), "=") }
	for _, m := range fresh {
		p.within(b, []member{m})
		for _, other := range all {
			if other.Name != m.Name && positive(other) == positive(m) {
				p.judge(b, m, other)
				p.judge(b, other, m)
			}
		}
	}
}

// behaviour describes a member and its changes, whichever jobs they are in.
func (m member) behaviour() string {
	var changes []string
	for _, change := range m.alone.changes {
		changes = append(changes, change[1:])
	}
	return fmt.Sprint(m.Words, m.unused, union(changes, nil))
}

// blocks scatters members, so that one seldom hides another of its block. It
// keeps apart those that are refused, since an error hides what is unused, and
// those that are idle.
func blocks(members []member) [][]member {
	sortOf := map[[2]bool][]member{}
	for _, m := range slices.SortedFunc(slices.Values(members), func(a, b member) int { return scatter(a.Arg, b.Arg) }) {
		key := [2]bool{m.alone.refused, m.idle()}
		sortOf[key] = append(sortOf[key], m)
	}
	var all [][]member
	for _, key := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
		all = slices.AppendSeq(all, slices.Chunk(sortOf[key], blockSize))
	}
	return all
}

// within tries the pairs of one block, and each option against itself.
func (p *pairs) within(b *bench, block []member) {
	if m := block[0]; len(block) == 1 {
		if m.twin != nil {
			twin := member{Arg: m.twin, unused: b.unused(b.try(m.twin), m.twin)}
			twin.alone = b.signature(twin)
			p.judge(b, m, twin)
			p.judge(b, twin, m)
		}
		return
	}
	left, right := block[:len(block)/2], block[len(block)/2:]
	p.across(b, left, right)
	p.across(b, right, left)
	p.within(b, left)
	p.within(b, right)
}

// across tries each option of one block before each of another.
func (p *pairs) across(b *bench, first, second []member) {
	switch {
	case first[0].idle() && second[0].idle(): // one of them would have to be looked at first
	case len(first) == 1 && len(second) == 1:
		p.judge(b, first[0], second[0])
	case b.signature(slices.Concat(first, second)...).isSum(b.signature(first...), b.signature(second...)):
	case len(first) > len(second):
		p.across(b, first[:len(first)/2], second)
		p.across(b, first[len(first)/2:], second)
	default:
		p.across(b, first, second[:len(second)/2])
		p.across(b, first, second[len(second)/2:])
	}
}

// recheck tries again the pairs in which a fresh member has lost before, since
// blocks that add up would not show that it no longer does.
func (p *pairs) recheck(b *bench, fresh, known []member) {
	all := slices.Concat(fresh, known)
	for _, m := range fresh {
		for _, other := range all {
			r := p.rivalries[[2]string{m.name(), other.name()}]
			if r.Later == probed.Loses && m.name() != other.name() {
				p.judge(b, m, other)
			}
			if r.Earlier == probed.Loses && m.name() != other.name() {
				p.judge(b, other, m)
			}
		}
	}
}

// judge records what becomes of two arguments that are given in this order.
func (p *pairs) judge(b *bench, first, second member) {
	both := b.signature(first, second)
	ofFirst, ofSecond := b.relation(first, second, both), b.relation(second, first, both)
	p.mu.Lock()
	defer p.mu.Unlock()
	forwards, backwards := [2]string{first.name(), second.name()}, [2]string{second.name(), first.name()}
	r := p.rivalries[forwards]
	r.Later = merged(r.Later, ofFirst, first)
	p.rivalries[forwards] = r
	r = p.rivalries[backwards]
	r.Earlier = merged(r.Earlier, ofSecond, second)
	p.rivalries[backwards] = r
}

func (b *bench) relation(m, other member, both signature) probed.Relation {
	switch {
	case both.reshaped:
		return probed.Clashes
	case slices.Equal(both.changes, union(m.alone.changes, other.alone.changes)):
		if m.unused && !both.refused && !slices.ContainsFunc(both.unused, func(text string) bool { return b.reportsUnused(text, m.Arg) }) {
			return probed.IsUsed
		}
		return probed.Independent
	case slices.Equal(both.changes, other.alone.changes):
		return probed.Loses
	case slices.Equal(both.changes, m.alone.changes):
		return probed.Wins
	}
	return probed.Clashes
}

func (b *bench) reportsUnused(text string, a *options.Arg) bool {
	return text == b.unusedError(a) || text == unusedWarning+fact.Echo(a)+"'"
}

// merged combines two findings about one pair. Where they disagree on what an
// option does, the pair is not understood.
func merged(old, found probed.Relation, m member) probed.Relation {
	switch {
	case old == probed.Loses && found < probed.Loses && len(m.alone.changes) > 0:
		return probed.Clashes
	case old >= probed.Loses && found >= probed.Loses && old != found:
		return probed.Clashes
	}
	return max(old, found)
}

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// One run confirms this many guesses at most.
const batchSize = 64

// A trial asks what one argument does, or two. A guess is only ever confirmed
// among others; whatever is news comes from a run of its own.
type trial struct {
	args  []*options.Arg
	guess signs // nil if there is none
	// hidden holds signs that the guess expects not to see, so that no other
	// trial of its batch may show them.
	hidden signs

	signs   signs    // the answer
	outcome *outcome // nil if the guess was confirmed
}

// settle answers the trials.
func (b *bench) settle(trials []*trial) { inParallel(b.batches(trials), b.check) }

// tier says which trials can share a run. A refusal hides what is unused, and
// a change to a tool hides another.
func (t *trial) tier() sort {
	for _, s := range []sort{refusal, unusedAsError, toolChange} {
		if t.guess.has(s) {
			return s
		}
	}
	return added
}

// A batch is trials that are expected to be independent.
type batch struct {
	tier   sort
	trials []*trial
	names  map[string]bool // of their options and of the partners of those
	signs  signs
}

func (b *bench) batches(trials []*trial) (all [][]*trial) {
	var open []*batch
	for _, t := range scattered(trials) {
		if t.guess == nil {
			all = append(all, []*trial{t})
			continue
		}
		i := slices.IndexFunc(open, func(o *batch) bool { return o.takes(t) })
		if i < 0 {
			i, open = len(open), append(open, &batch{tier: t.tier(), names: map[string]bool{}, signs: signs{}})
		}
		open[i].add(t, b.partners)
	}
	for _, o := range open {
		all = append(all, o.trials)
	}
	return all
}

func (o *batch) takes(t *trial) bool {
	if len(o.trials) == batchSize || o.tier != t.tier() || slices.ContainsFunc(t.args, func(a *options.Arg) bool { return o.names[probed.PairName(a)] }) {
		return false
	}
	for _, own := range []signs{t.guess, t.hidden} {
		for s := range own {
			if o.signs[s] && s.sort != toolChange {
				return false
			}
		}
	}
	return true
}

func (o *batch) add(t *trial, partners map[string][]string) {
	o.trials = append(o.trials, t)
	maps.Copy(o.signs, t.guess)
	maps.Copy(o.signs, t.hidden)
	for _, a := range t.args {
		o.names[probed.PairName(a)] = true
		for _, partner := range partners[probed.PairName(a)] {
			o.names[partner] = true
		}
	}
}

// scattered orders trials so that related options seldom meet, and alike on every run.
func scattered(trials []*trial) []*trial {
	keys := map[*trial][]byte{}
	for _, t := range trials {
		sum := sha256.Sum256(fmt.Append(nil, wordsOf(t.args)))
		keys[t] = sum[:]
	}
	return slices.SortedFunc(slices.Values(trials), func(a, b *trial) int { return bytes.Compare(keys[a], keys[b]) })
}

func (b *bench) alone(t *trial) {
	t.outcome = b.tryOnce(t.args)
	t.signs = b.seen(t.outcome, t.args)
}

// check runs a batch, and runs again only those trials that the answer puts in doubt.
func (b *bench) check(trials []*trial) {
	if len(trials) <= 1 {
		for _, t := range trials {
			b.alone(t)
		}
		return
	}
	var args []*options.Arg
	for _, t := range trials {
		args = append(args, t.args...)
	}
	seen := b.seen(b.try(args), args)
	news, tier := maps.Clone(seen), trials[0].tier()
	if tier == refusal {
		news = seen.only(refusal) // the jobs of a refused line mean nothing
	}
	for _, t := range trials {
		maps.DeleteFunc(news, func(s sign, _ bool) bool { return t.guess[s] })
	}
	spoilt := tier != refusal && news.has(refusal, reshape)
	if spoilt {
		news = news.only(refusal, reshape)
	}
	var named, missed, rest []*trial
	for _, t := range trials {
		switch {
		case t.namedIn(news):
			named = append(named, t)
		case !spoilt && !t.guess.within(seen):
			missed = append(missed, t)
		default:
			rest = append(rest, t)
		}
	}
	for _, t := range named {
		b.alone(t)
	}
	switch {
	case spoilt && len(named) > 0:
		b.check(rest)
	case spoilt:
		b.halve(rest)
	default:
		b.recheck(missed, len(missed) == len(trials))
		b.confirm(rest, without(news, named, missed))
	}
}

func (t *trial) namedIn(news signs) bool {
	for s := range news {
		if t.hidden[s] || slices.ContainsFunc(t.args, s.names) {
			return true
		}
	}
	return false
}

// recheck tries again the trials whose signs did not show. One error often
// hides another, but any other sign is seldom hidden.
func (b *bench) recheck(missed []*trial, all bool) {
	switch {
	case len(missed) <= 3 || missed[0].tier() < unusedAsError:
		for _, t := range missed {
			b.alone(t)
		}
	case all:
		b.halve(missed)
	default:
		b.check(missed)
	}
}

func (b *bench) halve(trials []*trial) {
	b.check(trials[:len(trials)/2])
	b.check(trials[len(trials)/2:])
}

// confirm accepts guesses that showed, once it has found the cause of any news.
func (b *bench) confirm(trials []*trial, news signs) {
	for len(news) > 0 && len(trials) > 0 {
		half := (len(trials) + 1) / 2
		b.check(trials[:half])
		news, trials = without(news, trials[:half]), trials[half:]
	}
	for _, t := range trials {
		t.signs = t.guess
	}
}

// without returns the news that no answered trial explains.
func without(news signs, answered ...[]*trial) signs {
	for _, t := range slices.Concat(answered...) {
		maps.DeleteFunc(news, func(s sign, _ bool) bool { return t.signs[s] })
	}
	return news
}

// inParallel calls a function for each item, on every processor.
func inParallel[T any](items []T, f func(T)) {
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var wg sync.WaitGroup
	for _, item := range items {
		slots <- struct{}{}
		wg.Go(func() {
			f(item)
			<-slots
		})
	}
	wg.Wait()
}

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options"
)

// Most options do the same in neighbouring releases, so this many at a time are
// checked against what they did in the one before.
const batchSize = 24

// A finding is the outcome of one argument on one scenario.
type finding struct {
	arg *options.Arg
	*outcome
}

// carryOver adopts the findings of another release that still hold. Whatever
// it does not adopt is later tried alone.
func (b *bench) carryOver(from *bench, spellings map[string]bool) {
	// An error hides what is unused, so each sort of finding has its own batches.
	var accepted, unused, refused []finding
	for _, f := range from.findings {
		switch {
		case !spellings[f.arg.Spelling()] || f.Reshaped || f.Crashed || f.ToolsChanged || b.driver.knows(b.key(f.arg)):
		case len(f.Errors) == 0:
			accepted = append(accepted, f)
		case from.unused(f.outcome, f.arg):
			unused = append(unused, f)
		default:
			refused = append(refused, f)
		}
	}
	inParallel(slices.Concat(batches(accepted), batches(unused), batches(refused)), b.confirm)
}

// batches deals findings out so that no batch holds an option twice.
func batches(findings []finding) [][]finding {
	slices.SortFunc(findings, func(a, b finding) int { return scatter(a.arg, b.arg) })
	var full, open [][]finding
	for _, f := range findings {
		i := slices.IndexFunc(open, func(batch []finding) bool {
			return !slices.ContainsFunc(batch, func(g finding) bool { return g.arg.Name == f.arg.Name })
		})
		if i < 0 {
			i, open = len(open), append(open, nil)
		}
		if open[i] = append(open[i], f); len(open[i]) == batchSize {
			full = append(full, open[i])
			open = slices.Delete(open, i, i+1)
		}
	}
	return append(full, open...)
}

// scatter orders arguments so that related ones seldom meet.
func scatter(a, b *options.Arg) int {
	x, y := sha256.Sum256([]byte(a.String())), sha256.Sum256([]byte(b.String()))
	return bytes.Compare(x[:], y[:])
}

// confirm adopts a batch whose outcome is the sum of its findings, and splits any other.
func (b *bench) confirm(batch []finding) bool {
	if len(batch) < 3 {
		return false
	}
	var args []*options.Arg
	var sum []string
	for _, f := range batch {
		args, sum = append(args, f.arg), append(sum, f.facts()...)
	}
	if o := b.try(args...); o.Reshaped || o.Crashed || o.ToolsChanged || !slices.Equal(union(o.facts(), nil), union(sum, nil)) {
		b.confirm(batch[:len(batch)/2])
		b.confirm(batch[len(batch)/2:])
		return false
	}
	for _, f := range batch {
		b.driver.remember(b.key(f.arg), func() *outcome { return f.outcome })
	}
	return true
}

// facts lists all that an outcome says of the compiler jobs, and its messages.
func (o *outcome) facts() []string {
	facts := slices.Concat(o.Errors, o.Warnings)
	for i, d := range o.Jobs {
		for _, u := range d.Added {
			facts = append(facts, fmt.Sprint(i, "+", u))
		}
		for _, unit := range d.Removed {
			facts = append(facts, fmt.Sprint(i, "-", unit))
		}
	}
	return facts
}

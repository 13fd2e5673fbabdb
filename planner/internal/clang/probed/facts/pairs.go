package facts

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// Pairs holds what becomes of each of two options, by their names, when they
// are given in that order. Options that are independent have no entry.
type Pairs map[[2]string][2]probed.Relation

var relationNames = []string{
	probed.Independent: "acts", probed.IsUsed: "is-used", probed.Loses: "loses", probed.Wins: "wins", probed.Clashes: "clashes",
}

// ReadPairs reads a file that [Pairs.Text] wrote.
func ReadPairs(name string) (Pairs, error) {
	pairs := Pairs{}
	return pairs, readLines(name, func(words []string) error {
		if len(words) != 4 {
			return errors.New("a fact needs two options and what becomes of each")
		}
		var relations [2]probed.Relation
		for i, word := range words[2:] {
			if !slices.Contains(relationNames, word) {
				return fmt.Errorf("'%s' is not one of %v", word, relationNames)
			}
			relations[i] = probed.Relation(slices.Index(relationNames, word))
		}
		pairs[[2]string(words)] = relations
		return nil
	})
}

// Sorted returns the pairs of names in order.
func (p Pairs) Sorted() [][2]string {
	return slices.SortedFunc(maps.Keys(p), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
}

const pairsHeader = `# What two of Clang's options do to each other, as ./probe found it.
# go generate turns this into Go, and docs/generators.md explains the words.
# EARLIER LATER, then what becomes of the earlier and of the later.
`

// Text returns the facts, sorted by name.
func (p Pairs) Text() []byte {
	out := bytes.NewBufferString(pairsHeader)
	for _, names := range p.Sorted() {
		if r := p[names]; r != [2]probed.Relation{} {
			fmt.Fprintln(out, names[0], names[1], relationNames[r[0]], relationNames[r[1]])
		}
	}
	return out.Bytes()
}

package product

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns up to three products, or other names, that are the fewest
// edits from a text. It returns none if half of the text would have to change.
func Nearest(text string, others []string) []string {
	const most, longest = 3, 64
	key := glue(Words(text))
	if len(key) > longest {
		return nil
	}
	type candidate struct {
		name          string
		edits, shared int
	}
	var all []candidate
	offer := func(name, form string) {
		shared := 0
		for shared < min(len(key), len(form)) && key[shared] == form[shared] {
			shared++
		}
		all = append(all, candidate{name, levenshtein.ComputeDistance(key, form), shared})
	}
	for _, name := range others {
		offer(name, glue(split(name)))
	}
	for _, p := range where(func(p *Product) bool { return p.Processor != "" }) {
		for words := strings.Fields(p.words); len(words) > 0; words = words[1:] {
			if offer(p.Name, glue(words)); roleOf(words[0]) == model {
				break
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Or(a.edits-b.edits, b.shared-a.shared) })
	var names []string
	for _, c := range all {
		if len(names) == most || c.edits > all[0].edits || 2*c.edits >= len(key) {
			break
		} else if !slices.Contains(names, c.name) {
			names = append(names, c.name)
		}
	}
	return names
}

package argfile

import (
	"slices"
	"strings"
)

// An Alias is a name for a list of --offload= entries.
type Alias struct {
	Name    Word
	Entries []Word
}

// Resolve returns what each alias stands for, with the aliases among its
// entries replaced by their own. The aliases may come from several files.
func (r *Reader) Resolve(aliases []Alias) (map[string][]Word, error) {
	a := resolver{Reader: r, defined: map[string]Alias{}, resolved: map[string][]Word{}}
	sameText := func(a, b Word) bool { return a.Text == b.Text }
	for _, alias := range aliases {
		if old, twice := a.defined[alias.Name.Text]; twice && !slices.EqualFunc(old.Entries, alias.Entries, sameText) {
			return nil, errorAt(alias.Name.At, "the alias '%s' already has another meaning, from %s", alias.Name.Text, old.Name.At)
		}
		a.defined[alias.Name.Text] = alias
	}
	for _, alias := range aliases {
		if _, err := a.resolve(alias.Name); err != nil {
			return nil, err
		}
	}
	return a.resolved, nil
}

type resolver struct {
	*Reader
	defined  map[string]Alias
	resolved map[string][]Word
	stack    []string
}

// resolve returns the entries behind a word, each once.
func (a *resolver) resolve(w Word) ([]Word, error) {
	alias, isAlias := a.defined[w.Text]
	if !isAlias {
		return []Word{w}, nil
	}
	if entries, done := a.resolved[w.Text]; done {
		return entries, a.count(len(entries), w.At)
	}
	if i := slices.Index(a.stack, w.Text); i >= 0 {
		return nil, errorAt(w.At, "alias cycle: %s -> %s", strings.Join(a.stack[i:], " -> "), w.Text)
	}
	if len(a.stack) == MaxDepth {
		return nil, errorAt(w.At, "'%s' passes the limit of %d nested aliases", w.Text, MaxDepth)
	}
	a.stack = append(a.stack, w.Text)
	var entries []Word
	seen := map[string]bool{}
	for _, entry := range alias.Entries {
		inner, err := a.resolve(entry)
		if err != nil {
			return nil, err
		}
		for _, e := range inner {
			if !seen[e.Text] {
				seen[e.Text], entries = true, append(entries, e)
			}
		}
	}
	a.stack, a.resolved[w.Text] = a.stack[:len(a.stack)-1], entries
	return entries, nil
}

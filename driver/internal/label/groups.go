package label

// Groups hold one item for each key, in the order in which they first came.
type Groups[K comparable, V any] struct {
	Items []*V
	byKey map[K]*V
}

// Get returns the item of a key, which starts out as first.
func (g *Groups[K, V]) Get(key K, first V) *V {
	item := g.byKey[key]
	if item == nil {
		if g.byKey == nil {
			g.byKey = map[K]*V{}
		}
		item = new(first)
		g.byKey[key], g.Items = item, append(g.Items, item)
	}
	return item
}

package cc1

// longTail handles b.Untaken(), the arguments that no other rule took. It may
// change b.words in any way that leaves the marks of the gaps in place.
func longTail(b *builder) {}

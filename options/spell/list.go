package spell

import (
	"fmt"
	"slices"
	"strings"
)

// TrimCommon removes what two lists start and end with alike.
func TrimCommon(a, b []string) ([]string, []string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// Names returns the name of each item.
func Names[T fmt.Stringer](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return names
}

// Join returns the names of some items, with commas.
func Join[T fmt.Stringer](items []T) string { return strings.Join(Names(items), ", ") }

// Distinct keeps the first of equal items. It reuses their slice.
func Distinct[T comparable](items []T) []T { return DistinctBy(items, func(item T) T { return item }) }

// DistinctBy keeps the first of the items that have one key. It reuses their slice.
func DistinctBy[T any, K comparable](items []T, keyOf func(T) K) []T {
	seen := make(map[K]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		key := keyOf(item)
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}

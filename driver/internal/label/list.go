package label

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// List joins names with commas, and counts those that would pass a width.
func List(names []string, width int) string {
	length := 0
	for i, name := range names {
		if length += len(name) + 2; length > width && i > 0 && i < len(names)-1 {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:i], ", "), len(names)-i)
		}
	}
	return strings.Join(names, ", ")
}

// Names returns the name of each item.
func Names[T fmt.Stringer](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return names
}

// Distinct keeps the first of equal items. It reuses their slice.
func Distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}

// Count returns a number with its noun: "1 job", "2 jobs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

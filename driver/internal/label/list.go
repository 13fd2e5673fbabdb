package label

import (
	"fmt"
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

// Count returns a number with its noun: "1 job", "2 jobs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

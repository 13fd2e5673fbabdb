// Package spell answers the questions about plain words and paths that every layer has.
package spell

import (
	"slices"
	"strings"
)

// HasPrefix reports whether a word starts with any of the prefixes.
func HasPrefix(word string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

// Positive returns -ffoo for -fno-foo, and likewise for -m, -W and --no-foo.
func Positive(name string) string {
	if len(name) > 5 && name[2:5] == "no-" {
		return name[:2] + name[5:]
	}
	return name
}

// Base returns a file's name without its folder, be the path for Unix or for Windows.
func Base(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

// Program returns a program's name without its folder or Windows extension.
func Program(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(Base(file), ".exe"), ".bat")
}

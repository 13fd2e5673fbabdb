// Package facts reads and writes what the prober has learned, as text with a
// fact a line. docs/generators.md describes the two files.
package facts

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// readLines calls read with the words of each line that is not blank or a
// comment. A word may be quoted as in Go.
func readLines(name string, read func(words []string) error) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		words, err := split(line)
		if err == nil {
			err = read(words)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return nil
}

func split(line string) (words []string, err error) {
	for line != "" {
		written := line[:strings.IndexAny(line+" ", " \t")]
		word := written
		if line[0] == '"' {
			if written, err = strconv.QuotedPrefix(line); err != nil {
				return nil, fmt.Errorf("bad quoting in %s", line)
			}
			word, _ = strconv.Unquote(written) // QuotedPrefix has checked it
		}
		words, line = append(words, word), strings.TrimSpace(line[len(written):])
	}
	return words, nil
}

// quote returns a word as split reads it.
func quote(word string) string {
	if quoted := strconv.Quote(word); word == "" || strings.Contains(word, " ") || len(quoted) != len(word)+2 {
		return quoted
	}
	return word
}

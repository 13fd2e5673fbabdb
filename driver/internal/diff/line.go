package diff

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options"
)

// SplitSide returns the words of a side that is a command line.
func SplitSide(line string) ([]string, error) {
	words, err := options.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot split the side '%s': %w", line, err)
	}
	return words, nil
}

// WithShared returns a side's words followed by those of both sides, except that a compiler's name stays first.
func WithShared(side, shared []string) []string {
	if len(shared) > 0 && options.IsClang(shared[0]) {
		return slices.Concat(shared[:1], side, shared[1:])
	}
	return slices.Concat(side, shared)
}

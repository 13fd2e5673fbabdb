package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// SplitSide returns the words of a side that is a command line. A shell line with
// more than the compiler's command stays one word, as every verb takes it.
func SplitSide(line string) ([]string, error) {
	words, err := cmdline.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot split the side '%s': %w", line, err)
	}
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return words, nil
	}
	if inv, err := cmdline.Identify([]string{line}, options.Settings{}); err != nil || strings.TrimSpace(inv.Before+inv.After) != "" {
		return []string{line}, nil
	}
	return words, nil
}

// WithShared returns a side's words followed by those of both sides, except that
// a compiler stays first, with its launchers or its whole quoted shell line. A
// side's own compiler takes the place of theirs.
func WithShared(side, shared []string) []string {
	both, _ := cmdline.Identify(shared, options.Settings{})
	own, _ := cmdline.Identify(side, options.Settings{})
	switch {
	case both.Compiler == "":
		return slices.Concat(side, shared)
	case own.Compiler != "":
		return slices.Concat(side, both.Words[both.Place+1:])
	case !slices.Equal(both.Words, shared):
		return slices.Concat(shared, side)
	}
	return slices.Concat(shared[:both.Place+1], side, shared[both.Place+1:])
}

// IsCompiler reports whether a side is only the name of a compiler, be it modelled or not.
func IsCompiler(side string) bool {
	inv, _ := cmdline.Identify([]string{side}, options.Settings{})
	return inv.Compiler == side && slices.Contains([]options.CompilerKind{options.Known, options.HIPCC, options.NotModelled}, inv.Kind)
}

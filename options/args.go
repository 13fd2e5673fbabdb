package options

import (
	"iter"
	"slices"

	"github.com/offdrv/offdrv/options/class"
)

// Args is a list of arguments in command-line order.
type Args []*Arg

// Last returns the last of the named options, which is the one that counts, or nil.
func (args Args) Last(names ...string) *Arg {
	for i := len(args) - 1; i >= 0; i-- {
		if slices.Contains(names, args[i].Name) {
			return args[i]
		}
	}
	return nil
}

// LastIn returns the last option of a class, or nil.
func (args Args) LastIn(c class.Set) *Arg {
	for i := len(args) - 1; i >= 0; i-- {
		if args[i].In(c) {
			return args[i]
		}
	}
	return nil
}

// Has reports whether any of the named options is present.
func (args Args) Has(names ...string) bool { return args.Last(names...) != nil }

// Enabled resolves a pair such as -ffoo and -fno-foo: the last one wins, and
// without either the fallback does.
func (args Args) Enabled(on, off string, fallback bool) bool {
	if a := args.Last(on, off); a != nil {
		return a.Name == on
	}
	return fallback
}

// All yields the named options in order.
func (args Args) All(names ...string) iter.Seq[*Arg] {
	return func(yield func(*Arg) bool) {
		for _, a := range args {
			if slices.Contains(names, a.Name) && !yield(a) {
				return
			}
		}
	}
}

package job

import (
	"slices"

	"github.com/offdrv/offdrv/options"
)

// LongList is the length from which a list of arguments is indexed. Each job asks
// about the line, so going through a long one would cost the inputs times the options.
const LongList = 128

// A listKey stands for one list, since none is changed.
type listKey struct {
	start  **options.Arg
	length int
}

// Named returns a list that holds those of args which have one of the names, in
// order. It may hold others too, and must not be changed.
func (s *Session) Named(args options.Args, names ...string) options.Args {
	if len(args) < LongList {
		return args
	}
	var named options.Args
	index := s.indexOf(args)
	for _, name := range names {
		if more := index[name]; named == nil {
			named = more
		} else if more != nil {
			named = slices.Concat(named, more)
			slices.SortFunc(named, func(a, b *options.Arg) int { return a.Index - b.Index })
			named = slices.Compact(named)
		}
	}
	return named
}

func (s *Session) indexOf(args options.Args) map[string]options.Args {
	key := listKey{&args[0], len(args)}
	if s.indexes[key] == nil {
		index := map[string]options.Args{}
		for _, a := range args {
			index[a.Name] = append(index[a.Name], a)
		}
		s.indexes[key] = index
	}
	return s.indexes[key]
}

// Global returns the last of the named options outside any rule, or nil. It uses none.
func (s *Session) Global(names ...string) *options.Arg {
	return s.Named(s.Globals, names...).Last(names...)
}

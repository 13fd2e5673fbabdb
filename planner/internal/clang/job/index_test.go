package job

import (
	"slices"
	"testing"

	"github.com/offdrv/offdrv/options"
)

func TestNamedKeepsTheOrderOfALongList(t *testing.T) {
	var args options.Args
	for i := range 2 * LongList {
		args = append(args, &options.Arg{Index: i, Name: [...]string{"-a", "-b", "-c"}[i%3]})
	}
	s := Session{indexes: map[listKey]map[string]options.Args{}}
	for _, list := range []options.Args{args, args[:LongList], args[1:]} {
		for _, names := range [][]string{{"-c", "-a"}, {"-a"}, {"-d", "-b", "-b"}, {"-d"}} {
			if got, want := s.Named(list, names...), slices.Collect(list.All(names...)); !slices.Equal(got, want) {
				t.Errorf("%v: got %d arguments, want %d in order", names, len(got), len(want))
			}
		}
	}
}

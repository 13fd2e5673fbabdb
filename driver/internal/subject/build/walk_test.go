package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
)

// A fault is an answer that holds for one command alone.
type fault struct{ error }

func (fault) HoldsFor(*build.CacheKey) bool { return false }

func TestAPanicCostsOneAnswer(t *testing.T) {
	var entries []build.Entry
	for _, name := range []string{"k0.hip", "k1.hip", "k2.hip"} {
		entries = append(entries, build.Entry{File: name, Arguments: []string{"clang", "-c", name}})
	}
	b := new(build.Build).Only(entries)
	var faults []error
	build.Walk(b, b.Entries(), func(c *build.Command) fault {
		if c.Fault == nil && strings.HasSuffix(c.File.Name, "k1.hip") {
			panic("out of range")
		}
		return fault{c.Fault}
	}, func(_ *build.Command, f fault) { faults = append(faults, f.error) })
	if got, want := fmt.Sprint(faults), "[<nil> offdrv has a bug, and failed on this command: out of range <nil>]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

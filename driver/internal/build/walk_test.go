package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/check"
)

func TestFilesKeepTheOrderOfTheDatabase(t *testing.T) {
	const commands = 1281
	report, err := check.Audit(open(largeDatabase(t, commands, "-fcf-protection")), nil)
	if err != nil || len(report.Findings) != 1 || len(report.Findings[0].Files) != commands {
		t.Fatalf("got %+v, %v", report, err)
	}
	for i, file := range report.Findings[0].Files {
		if want := fmt.Sprintf("/project/src/k%d.hip", i); file.Name != want {
			t.Fatalf("file %d is %s, want %s", i, file.Name, want)
		}
	}
}

// A fault is an answer that holds for one command alone.
type fault struct{ error }

func (fault) HoldsFor(*build.Shape) bool { return false }

func TestAPanicCostsOneAnswer(t *testing.T) {
	b := open(largeDatabase(t, 3, ""))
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

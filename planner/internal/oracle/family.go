// Package oracle holds offdrv against the real compilers. It asks them what they
// would run, records their answers, and compares an answer with offdrv's plan.
// It serves tests and generators; offdrv itself never starts a compiler to plan.
package oracle

import (
	"regexp"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Family says how one compiler is asked and how its answers are judged.
type Family struct {
	// Name starts the names of its releases, and names its folder of cases.
	Name string
	// Banner matches what --version prints. Its group is the release's number.
	Banner *regexp.Regexp
	// Prepare furnishes a new sandbox. It may be nil.
	Prepare func(*Sandbox) error
	// Ask returns all that is worth keeping of the compiler's answer to a line.
	Ask func(s *Sandbox, args []string) (string, error)

	// Settings describe the sandbox to offdrv.
	Settings options.Settings
	// Machine matches the messages that are about the machine. Such a warning is
	// ignored, and after such an error a line is not judged. It may be nil.
	Machine *regexp.Regexp
	// Differ returns how the jobs of a plan differ from those of an answer, or
	// "". It is called when both sides accept the line.
	Differ func(answer string, ours *compilers.Result) string

	// Pools make the random lines of the live comparison.
	Pools []Pool
}

// families lists those that can be asked.
var families = []*Family{
	&clang,
	&flang,
	&gcc,
	&nvcc,
}

// releases returns the family's releases, oldest first.
func (f *Family) releases() []*release.Profile {
	for _, of := range release.Families() {
		if familyOf(of.Newest()) == f {
			return of.Releases()
		}
	}
	return nil
}

// familyOf returns the family of a release, or nil.
func familyOf(r *release.Profile) *Family {
	for _, f := range families {
		if strings.HasPrefix(r.String(), f.Name+"-") {
			return f
		}
	}
	return nil
}

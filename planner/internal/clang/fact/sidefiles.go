package fact

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// DumpDir returns how the names of side files such as .dwo begin, if they have a
// common beginning: -dumpdir gives one, and so does a link.
func (q *Query) DumpDir() (prefix string, ok bool) {
	if a := q.Last("-dumpdir"); a != nil {
		return a.Value(), true
	}
	if q.LastPhase != job.Link {
		return "", false
	}
	return cmp.Or(q.Peek("-o").Value(), "a") + "-", true
}

// OptimizationRecord returns the option that asks for remarks to be saved, or nil.
func (q *Query) OptimizationRecord() *options.Arg {
	a := q.Last("-fsave-optimization-record", "-fsave-optimization-record=", "-foptimization-record-file=",
		"-foptimization-record-passes=", "-fno-save-optimization-record")
	if a.Is("-fno-save-optimization-record") {
		return nil
	}
	return a
}

// RawProfile returns the file that a program writes its profile to, in the folder
// that an option such as -fprofile-generate= names, if it names one.
func RawProfile(a *options.Arg) string {
	const name = "default_%m.profraw"
	if a.Value() == "" {
		return name
	}
	return Path{Dir: a.Value()}.Join(name)
}

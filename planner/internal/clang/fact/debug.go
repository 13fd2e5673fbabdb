package fact

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
)

// A DebugLevel says how much debug information a job emits.
type DebugLevel uint8

// The levels, from least to most.
const (
	NoDebug DebugLevel = iota
	LineDirectives
	LineTables
	FullDebug
)

// Debug is the outcome of the -g options.
type Debug struct {
	Asked DebugLevel // what the options ask for
	Level DebugLevel // what the target makes of it: optimised PTX has line directives only
	From  *options.Arg
}

// Debug returns the level of debug information.
func (q *Query) Debug() Debug {
	d := Debug{From: q.LastIn(class.Debug)}
	switch {
	case d.From == nil, d.From.Is("-g0", "-ggdb0"):
	case d.From.Is("-gline-directives-only"):
		d.Asked = LineDirectives
	case d.From.Is("-gline-tables-only", "-ggdb1"):
		d.Asked = LineTables
	default:
		d.Asked = FullDebug
	}
	d.Level = d.Asked
	if q.Target.Triple.IsNVPTX() && !q.Generic() {
		q.Rehearse(func() { q.Has("--cuda-noopt-device-debug", "--no-cuda-noopt-device-debug") })
		if q.Optimization().Enabled() && !q.Enabled("--cuda-noopt-device-debug", "--no-cuda-noopt-device-debug", false) {
			d.Level = min(d.Level, LineDirectives)
		}
	}
	return d
}

// Debugger returns the option that names a debugger to tune for, or nil. It does not take it.
func (q *Query) Debugger() *options.Arg {
	return q.Peek("-ggdb", "-ggdb0", "-ggdb1", "-ggdb2", "-ggdb3", "-glldb", "-gsce", "-gdbx")
}

// DWARFVersion returns the version of DWARF that the options ask for, and the
// -gdwarf option that does so, if any. NVPTX emits version 2 regardless.
func (q *Query) DWARFVersion() (int, *options.Arg) {
	version := 5
	if q.Target.Triple.IsMSVC() {
		version = 4
	}
	if a := q.Last("-fdebug-default-version="); a != nil {
		n, err := strconv.Atoi(a.Value())
		if (err != nil || n < 2 || n > 6) && q.Args.LastIn(class.Debug) != nil {
			q.RefuseInteger(a)
		}
		version = n
	}
	a := q.Last("-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gdwarf-6")
	if a != nil && a.Name != "-gdwarf" {
		version, _ = strconv.Atoi(strings.TrimPrefix(a.Name, "-gdwarf-"))
	}
	return version, a
}

// DebugCompression returns the option that names how debug sections are compressed, or nil.
func (q *Query) DebugCompression() *options.Arg { return q.OneOf("-gz=", "none", "zlib", "zstd") }

// A Fission says where split debug information goes.
type Fission string

// The kinds of fission, as -gsplit-dwarf= spells them.
const (
	NoFission  Fission = ""
	SplitFile  Fission = "split"  // into a .dwo file
	SingleFile Fission = "single" // into sections of the object that the linker skips
)

// Fission returns what the -gsplit-dwarf options ask for.
func (q *Query) Fission() (Fission, *options.Arg) {
	a := q.Last("-gsplit-dwarf", "-gsplit-dwarf=", "-gno-split-dwarf")
	switch mode := Fission(a.Value()); {
	case a.Is("-gsplit-dwarf"):
		return SplitFile, a
	case mode == SplitFile, mode == SingleFile:
		return mode, a
	case a.Is("-gsplit-dwarf=") && q.Args.LastIn(class.Debug) != nil:
		q.RefuseValue(a, a.Value())
	}
	return NoFission, a
}

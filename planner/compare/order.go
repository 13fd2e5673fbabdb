package compare

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A family is units that can override or shadow each other. Order means
// something inside a family, and nothing between two.
type family = string

// The families with rules of their own.
const (
	linkOrder family = "" // a linker's files and the flags that act on those after them
	warnings  family = "-W"
	features  family = "-target-feature"
)

func (j *job) familyOf(u unit) family {
	name := flagOf(u)
	switch {
	case j.gathers():
		return u
	case j.step == planner.Link || j.step == planner.Archive || j.tool == linkerWrapper:
		return linkFamily(u, name)
	case spell.HasPrefix(u, "-D", "-U"):
		if name == "-D__CUDA_ARCH_LIST__" {
			return u
		}
		return "-D" + name[2:strings.IndexByte(name+"(", '(')]
	case spell.HasPrefix(u, "-I", "-O", "-W"):
		return u[:2]
	case name == "-mllvm":
		name, _, _ = strings.Cut(u, "=")
	case name == features && j.target != host && len(u) > len(name)+2:
		return name + u[len(name)+2:] // a GPU's features do not imply each other, as a CPU's do
	case name == "--offload-targets" || name == "-fopenmp-targets":
		return u
	default:
		return spell.Positive(name)
	}
	return name
}

func linkFamily(u unit, name string) family {
	switch name {
	case "--should-extract", "--host-triple", "--linker-path", "--cuda-path", "-o":
		return u
	case "--device-compiler", "--device-linker":
		// Each triple has a list of its own, and a compiler's flags seldom compete.
		_, value, _ := strings.Cut(u, "=")
		triple, flag, _ := strings.Cut(value, "=")
		if name == "--device-linker" {
			return name + triple
		}
		return name + triple + new(job).familyOf(flag)
	}
	if strings.HasPrefix(u, "-L") {
		return "-L"
	}
	return linkOrder
}

// families holds the units of one job, without the repeats and the order that mean nothing.
type families struct {
	names []family // in order of appearance
	units map[family][]unit
}

func (j *job) families(units []unit) families {
	f := families{units: make(map[family][]unit, len(units))}
	for _, u := range units {
		name := j.familyOf(u)
		if f.units[name] == nil {
			f.names = append(f.names, name)
		}
		f.units[name] = append(f.units[name], u)
	}
	for name, list := range f.units {
		if len(list) > 1 {
			f.units[name] = settle(name, list)
		}
	}
	return f
}

func settle(name family, units []unit) []unit {
	switch name {
	case linkOrder:
		return units
	case "-I", "-L", "-isystem", "-iquote", "-idirafter", "-include":
		return spell.Distinct(units) // a folder or a guarded header counts where it first stands
	}
	slices.Reverse(units)
	units = spell.Distinct(units)
	slices.Reverse(units)
	if name == warnings || name == features {
		sortRuns(units)
	}
	return units
}

// sortRuns sorts neighbours that all turn something on, or all turn something
// off, since none of them can undo another.
func sortRuns(units []unit) {
	turnsOff := func(u unit) bool { return strings.HasPrefix(u, "-Wno-") || strings.HasPrefix(u, features+" -") }
	for start, end := 0, 1; start < len(units); end++ {
		if end == len(units) || turnsOff(units[end]) != turnsOff(units[start]) {
			slices.Sort(units[start:end])
			start = end
		}
	}
}

// subtract parts units into those that others has too, and the rest.
func subtract(units, others []unit) (shared, rest []unit) {
	count := make(map[unit]int, len(others))
	for _, u := range others {
		count[u]++
	}
	for _, u := range units {
		if count[u]--; count[u] >= 0 {
			shared = append(shared, u)
		} else {
			rest = append(rest, u)
		}
	}
	return shared, rest
}

// compareUnits says how the units of two paired jobs differ.
func compareUnits(a, b families) (w Words) {
	for _, name := range a.names {
		before, after := a.units[name], b.units[name]
		if slices.Equal(before, after) {
			continue
		}
		old, removed := subtract(before, after)
		now, added := subtract(after, before)
		w.Removed, w.Added = append(w.Removed, removed...), append(w.Added, added...)
		if old, now = spell.TrimCommon(old, now); len(old) > 0 {
			w.Reordered = append(w.Reordered, Order{old, now})
		}
	}
	for _, name := range b.names {
		if a.units[name] == nil {
			w.Added = append(w.Added, b.units[name]...)
		}
	}
	return w
}

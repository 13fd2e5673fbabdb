// Package release describes the compilers and releases that offdrv emulates.
//
// Releases are data. A [Profile] holds one release's defaults, and a trait is
// a [Set] of releases named for the behaviour that they share. Other packages
// ask about traits and never compare release numbers.
//
// To choose a release, a program needs only the Emulate field of the settings.
// This package holds the traits that several layers ask about. The others are in
// options/internal/trait and planner/internal/trait.
package release

import (
	"slices"
	"strconv"
	"strings"
)

// A Set is a set of Clang's releases. Behaviour changes and sometimes changes back, so
// tables hold sets and not a first release.
type Set uint16

// The sets of one release each.
const (
	Clang19 Set = 1 << iota
	Clang20
	Clang21
	Clang22
	Clang23

	// These two took their bits after the others, so bits do not order releases.
	Clang17 Set = 1 << 14
	Clang18 Set = 1 << 15

	// Every also holds the releases still to be added, and so does a set
	// written as a complement: what holds today is assumed to go on holding.
	Every = ^Set(0)
)

// The releases before each one. A trait that lasts to the newest release is the
// complement of one of these.
const (
	Before18 = Clang17
	Before19 = Before18 | Clang18
	Before20 = Before19 | Clang19
	Before21 = Before20 | Clang20
	Before22 = Before21 | Clang21
	Before23 = Before22 | Clang22
)

// A Profile is one release of a compiler. Profiles are shared and must not be changed.
type Profile struct {
	Number            int    // the major version
	Version           string // the exact version that offdrv was measured against
	Set               Set    // the set that holds this release alone; empty unless its driver is Clang's
	DefaultAMDArch    string // what HIP builds when no target is named
	DefaultNVIDIAArch string // what CUDA builds when no target is named
	CodeObjectVersion int    // the default AMD code object version
	Packager          string // the program that packs device images into one file

	Family Family
	Minor  int // the minor version, where the family's releases differ by it

	nvcc NVCCSet // the set that holds this release alone, if it is nvcc's
	gcc  GCCSet  // likewise for GCC
}

var profiles = [...]Profile{
	{Number: 17, Version: "17.0.6", Set: Clang17, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_35", CodeObjectVersion: 4, Packager: "clang-offload-packager"},
	{Number: 18, Version: "18.1.8", Set: Clang18, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_35", CodeObjectVersion: 4, Packager: "clang-offload-packager"},
	{Number: 19, Version: "19.1.7", Set: Clang19, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 4, Packager: "clang-offload-packager"},
	{Number: 20, Version: "20.1.8", Set: Clang20, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 5, Packager: "clang-offload-packager"},
	{Number: 21, Version: "21.1.8", Set: Clang21, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 6, Packager: "clang-offload-packager"},
	{Number: 22, Version: "22.1.5", Set: Clang22, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 6, Packager: "llvm-offload-binary"},
	{Number: 23, Version: "23.1.3", Set: Clang23, DefaultAMDArch: "gfx906", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 6, Packager: "llvm-offload-binary"},
}

// All returns Clang's known releases, oldest first.
func All() []*Profile { return Every.Profiles() }

// Newest returns the release that offdrv emulates by default.
func Newest() *Profile { return &profiles[len(profiles)-1] }

// Lookup returns the release written as "22", "clang-22", "nvcc-12.9" or "gcc-14", or nil.
func Lookup(name string) *Profile {
	for f := range families {
		number, named := strings.CutPrefix(name, families[f].name+"-")
		all := families[f].profiles
		i := slices.IndexFunc(all, func(p Profile) bool { return p.number() == number })
		if i >= 0 && (named || Family(f) == Clang) {
			return &all[i]
		}
	}
	return nil
}

// Nearest returns the known release that is closest to a major version.
func Nearest(number int) *Profile {
	for i := range profiles {
		if profiles[i].Number >= number {
			return &profiles[i]
		}
	}
	return Newest()
}

// Has reports whether the release has a trait, or is in a table row's set.
func (p *Profile) Has(s Set) bool { return p.Set&s != 0 }

// String returns the release's name, such as "clang-23".
func (p *Profile) String() string { return families[p.Family].name + "-" + p.number() }

// Title returns the release's name in a sentence, such as "Clang 23" or "nvcc 12.9".
func (p *Profile) Title() string { return p.Family.String() + " " + p.number() }

func (p *Profile) number() string {
	if p.Family == NVCC {
		return strconv.Itoa(p.Number) + "." + strconv.Itoa(p.Minor)
	}
	return strconv.Itoa(p.Number)
}

// Profiles returns the known releases in the set, oldest first.
func (s Set) Profiles() []*Profile {
	var in []*Profile
	for i := range profiles {
		if profiles[i].Has(s) {
			in = append(in, &profiles[i])
		}
	}
	return in
}

// Availability is [Profile.Lacks] for something that the releases in s have.
func (s Set) Availability(p *Profile) string {
	return p.Lacks(slices.DeleteFunc(p.Family.Releases(), func(q *Profile) bool { return !q.Has(s) }))
}

// Lacks says why p lacks something that only some releases of its family have,
// which are given oldest first: "needs Clang 20 or later" or "was removed in
// nvcc 13.0". It returns "" if p has it, or if no release does.
func (p *Profile) Lacks(in []*Profile) string {
	if len(in) == 0 || slices.Contains(in, p) {
		return ""
	}
	all, last := p.Family.Releases(), in[len(in)-1]
	next := slices.IndexFunc(in, func(q *Profile) bool { return slices.Index(all, q) > slices.Index(all, p) })
	switch {
	case next < 0:
		return "was removed in " + all[slices.Index(all, last)+1].Title()
	case last == p.Family.Newest():
		return "needs " + in[next].Title() + " or later"
	case last == in[next]:
		return "needs " + last.Title()
	}
	return "needs " + in[next].Title() + " to " + last.number()
}

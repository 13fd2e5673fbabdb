package main

import (
	"cmp"
	"log"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// The bits of a record's visibility.
const (
	inDriver        = 1 << 0
	inFrontend      = 1 << 2
	inFlangDriver   = 1 << 4
	inFlangFrontend = 1 << 5
)

// The flags that override the style which goes with an option's kind.
const (
	alwaysJoined   = 1 << 2
	alwaysSeparate = 1 << 3
)

// kinds maps a record's kind to the table's constants.
var kinds = map[byte]struct{ name, style string }{
	3:  {"Flag", "RenderSeparate"},
	4:  {"Joined", "RenderJoined"},
	6:  {"Separate", "RenderSeparate"},
	7:  {"Remaining", "RenderSeparate"},
	9:  {"CommaJoined", "RenderCommas"},
	10: {"MultiArg", "RenderSeparate"},
	11: {"JoinedOrSeparate", "RenderSeparate"},
	12: {"JoinedAndSeparate", "RenderJoined"},
}

// classes says which flag or group puts an option in each class. A group is
// given by its name, followed by its parent's where that is ambiguous.
var classes = []struct {
	name   string
	flag   uint32
	groups []string
}{
	{name: "LinkerInput", flag: 1 << 5},
	{name: "RenderAsInput", flag: 1 << 1},
	{name: "NoXarch", flag: 1 << 4},
	{name: "Unsupported", flag: 1 << 7},
	{name: "NoUnusedWarning", flag: 1 << 6},
	{name: "TargetSpecific", flag: 1 << 10},
	{name: "Optimization", groups: []string{"<O group>"}},
	{name: "Debug", groups: []string{"<g group><g group>"}},
	{name: "DebugLevel", groups: []string{"<gN group>"}},
	{name: "Warning", groups: []string{"<W group>"}},
	{name: "Remark", groups: []string{"<R group>"}},
	{name: "Include", groups: []string{"<I group>"}},
	{name: "SystemInclude", groups: []string{"<clang i group>"}},
	{name: "Dependency", groups: []string{"<M group>"}},
	{name: "Machine", groups: []string{"<m group>"}},
	{name: "X86Feature", groups: []string{"<x86 features group>", "<x86 AVX10 features group>"}},
	{name: "AMDGPUFeature", groups: []string{"<amdgpu features group>"}},
	{name: "PPCFeature", groups: []string{"<ppc features group>"}},
	{name: "CompileOnly", groups: []string{"<CompileOnly group>"}},
	{name: "Link", groups: []string{"<T/e/s/t/u group>"}},
}

// The facts of a spelling, with constants by name.
type facts struct {
	spelling, name, rendered, implied string
	class, kind, style                string
	count                             byte
}

// A row is a spelling in the releases that agree on its facts.
type row struct {
	facts
	releases release.Set
}

// rows returns the driver's options, sorted by spelling.
func rows(sources []*source) []row {
	sets := map[facts]release.Set{}
	for i, s := range sources {
		for j := range s.records {
			r := &s.records[j]
			// Clang 17 refuses unknown long options through an option that matches them all.
			if r.visibility&s.driver == 0 || r.name == "" && kinds[r.kind].name == "Joined" {
				continue
			}
			for _, spelling := range r.spellings {
				sets[r.facts(spelling, sources[i+1:])] |= s.release.Set
			}
		}
	}
	return sorted(sets)
}

// frontendRows returns the spellings that only the front end knows.
func frontendRows(sources []*source) []row {
	sets := map[facts]release.Set{}
	for _, s := range sources {
		for _, r := range s.records {
			for _, spelling := range r.spellings {
				if r.visibility&(s.driver|s.frontend) == s.frontend {
					sets[facts{spelling: spelling}] |= s.release.Set
				}
			}
		}
	}
	return sorted(sets)
}

// sorted puts a flag after an option of the same spelling that takes a value,
// because the table is searched backwards and the flag must be tried first.
func sorted(sets map[facts]release.Set) []row {
	var all []row
	for f, releases := range sets {
		all = append(all, row{f, releases})
	}
	rank := func(r row) int { return slices.Index([]string{"Separate", "Flag"}, r.kind) }
	slices.SortFunc(all, func(a, b row) int {
		return cmp.Or(strings.Compare(a.spelling, b.spelling), rank(a)-rank(b), a.releases.Profiles()[0].Number-b.releases.Profiles()[0].Number, strings.Compare(a.name, b.name))
	})
	return all
}

func (r *record) target() *record { return cmp.Or(r.alias, r) }

func (r *record) facts(spelling string, later []*source) facts {
	target := r.target()
	kind, ok := kinds[r.kind]
	if !ok {
		log.Fatalf("%s is of the unknown kind %d", spelling, r.kind)
	}
	f := facts{
		spelling: spelling, name: target.lastingName(later), rendered: spelling,
		class: target.classes(), kind: kind.name, style: target.style(), count: r.count,
	}
	if slices.Contains(splitLater, spelling) {
		f.name = spelling
	}
	if r.alias != nil {
		f.rendered = target.spellings[0]
	}
	if f.kind == "Flag" {
		f.implied = strings.Join(r.implied, ";")
	}
	return f
}

// mergedLater lists the options that meant something of their own before they
// became aliases, and so keep their names until then.
var mergedLater = []string{"--offload=", "--amdgpu-arch-tool=", "--nvptx-arch-tool=", "-mno-avx10.1-512"}

// splitLater lists the aliases that became options of their own, and have those names throughout.
var splitLater = []string{"-no-pie"}

// lastingName follows an option through the later releases, in which it may
// become an alias of a new one. An alias that adds values is another option.
func (r *record) lastingName(later []*source) string {
	if slices.Contains(mergedLater, r.spellings[0]) {
		return r.spellings[0]
	}
	for _, s := range later {
		i := slices.IndexFunc(s.records, func(next record) bool {
			return next.kind == r.kind && next.visibility&(inDriver|s.driver) != 0 && slices.Contains(next.spellings, r.spellings[0])
		})
		if i >= 0 && len(s.records[i].implied) == 0 {
			r = s.records[i].target()
		}
	}
	return r.spellings[0]
}

func (r *record) style() string {
	switch {
	case r.flags&alwaysJoined != 0:
		return "RenderJoined"
	case r.flags&alwaysSeparate != 0:
		return "RenderSeparate"
	}
	return kinds[r.kind].style
}

func (r *record) classes() string {
	var ancestry string
	for g := r.group; g != nil; g = g.group {
		ancestry += g.name
	}
	var names []string
	for _, c := range classes {
		if r.flags&c.flag != 0 || slices.ContainsFunc(c.groups, func(g string) bool { return strings.Contains(ancestry, g) }) {
			names = append(names, c.name)
		}
	}
	return strings.Join(names, " ")
}

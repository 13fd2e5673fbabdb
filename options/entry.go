package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// An entry is one element of a list that adds or removes targets. Every
// spelling becomes entries, so that one fold serves them all.
type entry struct {
	arg     *Arg
	written string // the element as it was typed: "mi300x", "amdgcn-gfx906"
	arch    string // the ID in it, not yet checked
	triple  Triple // the triple in it, if it has one
	remove  bool
	pattern *pattern // for --no-offload=, what to remove
	own     bool     // its vendor picks the triple, even where triples are named
	native  bool     // it came from "native"
	ptx     bool     // its PTX is to be embedded
}

// isFor reports whether the entry applies to t's triple. One that stands inside
// a rule, as in -Xarch_amdgcn --offload-arch=gfx90a, may not.
func (e entry) isFor(t Target) bool { return e.arg.Scope == nil || e.arg.Scope.namesTriple(t) }

// readEntries returns the elements of every list of IDs and of triples, in order.
func (p *parser) readEntries() (entries []entry, triples []namedTriple) {
	for _, a := range p.Args {
		if a.Is(listOptions...) && p.tooManyEntries(len(entries)+strings.Count(a.Words[0], ","), len(triples)) {
			return nil, nil
		}
		switch a.Name {
		case "--offload-arch=", "--no-offload-arch=":
			entries = append(entries, p.archEntries(a)...)
		case "--no-offload=":
			entries = append(entries, p.patternEntries(a)...)
		case "--offload-targets=", "-fsycl-targets=":
			if a.Is("--offload-targets=") && !p.Release.Has(release.TriplesServeEveryModel) {
				triples = slices.DeleteFunc(triples, func(t namedTriple) bool { return t.arg.Name == a.Name })
			}
			for _, text := range a.Values {
				triples = append(triples, nameTriple(a, text))
			}
		case "--offload=":
			for _, text := range a.Values {
				if ids := p.offloadEntries(a, text); ids != nil {
					entries = append(entries, ids...)
				} else {
					triples = append(triples, nameTriple(a, text))
				}
				if p.tooManyEntries(len(entries), len(triples)) {
					return nil, nil
				}
			}
		}
	}
	p.tooManyEntries(len(entries), len(triples))
	return entries, triples
}

// listOptions are the options that hold a list of IDs or triples.
var listOptions = []string{"--offload-arch=", "--no-offload-arch=", "--no-offload=", "--offload-targets=", "-fsycl-targets=", "--offload="}

// archEntries reads --offload-arch= and its kind.
func (p *parser) archEntries(a *Arg) []entry {
	var entries []entry
	for text := range strings.SplitSeq(a.Words[0][len(a.Spelling()):], ",") {
		if text != "" || p.refusesEmptyArch() {
			entries = append(entries, entry{arg: a, written: text, arch: text, remove: a.Is("--no-offload-arch=")})
		}
	}
	return entries
}

func (p *parser) refusesEmptyArch() bool {
	return p.Release.Has(release.RefusesEmptyArch) &&
		(p.given("--offload-targets=") != nil || p.given("-fopenmp") == nil && p.given("-fopenmp=") == nil)
}

// patternEntries reads --no-offload=.
func (p *parser) patternEntries(a *Arg) []entry {
	var entries []entry
	for _, text := range a.Values {
		e := entry{arg: a, written: text, arch: text, remove: true}
		if text != "all" {
			e.pattern = p.parsePattern(a, text)
		}
		entries = append(entries, e)
	}
	return entries
}

// offloadEntries reads one element of --offload=. It returns nil for a triple.
func (p *parser) offloadEntries(a *Arg, text string) []entry {
	e := entry{arg: a, written: text, arch: text, own: true}
	if ids := p.friendlyIDs(text); ids != nil {
		var entries []entry
		for _, id := range ids {
			e.arch, e.ptx = realArch(id)
			entries = append(entries, e)
		}
		return entries
	}
	if e.triple, e.arch = splitTriple(text); e.arch == "" {
		return nil
	}
	e.arch, e.ptx = realArch(e.arch)
	return []entry{e}
}

// realArch turns "compute_80" into "sm_80", and reports that PTX was asked for.
func realArch(text string) (arch string, ptx bool) {
	if capability, ok := strings.CutPrefix(text, "compute_"); ok {
		return "sm_" + capability, true
	}
	return text, false
}

// friendlyIDs returns the IDs that a family, product or alias stands for, or nil.
// Features after the name are set on each of them.
func (p *parser) friendlyIDs(text string) []string {
	name, _, _ := strings.Cut(text, ":")
	if gpu.Lookup(name) != nil {
		return nil
	}
	var all []*gpu.Processor
	if p.aliases[name] == nil {
		all = gpu.Friendly(name)
	}
	// A family is what the release knows of it. If that is nothing, the error
	// about its first member says which release would do.
	known := slices.DeleteFunc(slices.Clone(all), func(g *gpu.Processor) bool { return !p.Release.Has(g.Releases) })
	if len(known) == 0 {
		known = all[:min(1, len(all))]
	}
	var ids []string
	for _, id := range p.aliases[name] {
		ids = append(ids, id+text[len(name):])
	}
	for _, g := range known {
		ids = append(ids, g.Name+text[len(name):])
	}
	return ids
}

// splitTriple parts "amdgcn-amd-amdhsa--gfx90a:xnack-" into a triple and an ID.
// Either may be empty. Both contain dashes, so the ID is found by its first letters.
func splitTriple(text string) (Triple, string) {
	for start := 0; ; {
		rest := text[start:]
		name, _, _ := strings.Cut(rest, ":")
		if gpu.Lookup(name) != nil || hasAnyPrefix(rest, []string{"gfx", "sm_", "compute_"}) {
			return Triple(strings.TrimRight(text[:start], "-")).Complete(), rest
		}
		dash := strings.IndexByte(rest, '-')
		if dash < 0 || start > longestTriple {
			break
		}
		start += dash + 1
	}
	if text == "native" {
		return "", text
	}
	return Triple(text), ""
}

const longestTriple = 128

package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// triplesNamedBy returns the triples of a list, if they are meant for the command's model.
func (l line) triplesNamedBy(a *options.Arg) []options.Triple {
	switch model := l.Host.Model; {
	case a.Is("-fsycl-targets=") && model&options.SYCL == 0,
		a.Is("--offload=") && model == options.OpenMP && !l.Release.Has(release.TriplesServeEveryModel):
		return nil
	}
	return a.Triples
}

// lastTripleList returns the last argument that names a triple of some target, or nil.
func (l line) lastTripleList() *options.Arg {
	for _, a := range slices.Backward(l.Globals) {
		if slices.ContainsFunc(l.triplesNamedBy(a), l.Builds) {
			return a
		}
	}
	return nil
}

// unnamedTriples returns the triples that only IDs imply. Once a command names
// one triple, Clang builds none but those that are named.
func (l line) unnamedTriples() []options.Triple {
	var triples []options.Triple
	for _, t := range l.Targets {
		named := slices.ContainsFunc(l.Globals, func(a *options.Arg) bool { return slices.Contains(l.triplesNamedBy(a), t.Triple) })
		if !named && !slices.Contains(triples, t.Triple) {
			triples = append(triples, t.Triple)
		}
	}
	return triples
}

// triples names the triples in one of offdrv's lists.
func (l line) triples(a *options.Arg, style listStyle, last bool) []string {
	triples := slices.DeleteFunc(slices.Clone(l.triplesNamedBy(a)), func(t options.Triple) bool { return !l.Builds(t) })
	if style == confinedLists && last {
		triples = append(triples, l.unnamedTriples()...)
	}
	switch {
	case len(triples) == 0 || style == impliedTriples:
		return nil
	case l.Release.Has(release.TriplesServeEveryModel):
		return []string{"--offload-targets=" + joinTriples(triples)}
	case a.Is("-fsycl-targets="):
		// These releases have one SYCL triple, and no option to name it.
		return nil
	}
	return []string{"--offload=" + joinTriples(triples)}
}

// clangTriples returns one of Clang's lists of triples, made complete if need be.
func (l line) clangTriples(a *options.Arg, complete bool) []string {
	if !complete {
		return a.Words
	}
	return []string{a.Words[0] + strings.Join(prefixed(",", l.unnamedTriples()), "")}
}

func joinTriples(triples []options.Triple) string { return strings.Join(prefixed("", triples), ",") }

// tripleRule returns the flag that confines the next word to t's triple. It
// reports false if the release has none.
func (l line) tripleRule(t options.Target) (string, bool) {
	sharesArch := func(other options.Target) bool {
		return other.Triple.Arch() == t.Triple.Arch() && other.WholeTriple() != t.WholeTriple()
	}
	switch {
	case l.Release.Has(release.XarchTakesTripleArch) && !sharesArch(l.Host) && !slices.ContainsFunc(l.Targets, sharesArch):
		return "-Xarch_" + t.Triple.Arch(), true
	case t.Model == options.OpenMP:
		return "-Xopenmp-target=" + string(t.Triple), true
	case l.Release.Has(release.XarchTakesTriple) && t.Triple != l.Host.Triple:
		return "-Xarch_" + string(t.Triple), true
	}
	return "", false
}

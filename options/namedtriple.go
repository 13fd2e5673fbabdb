package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A namedTriple is a triple that the command line asks for.
type namedTriple struct {
	arg     *Arg
	written string
	triple  Triple
}

func nameTriple(a *Arg, text string) namedTriple {
	t := Triple(text).Complete()
	a.Triples = append(a.Triples, t)
	return namedTriple{a, text, t}
}

// isForOpenMP reports whether naming a triple turns OpenMP offloading on.
func (p *parser) isForOpenMP(t namedTriple) bool {
	return t.arg.Is("--offload-targets=") || t.arg.Is("--offload=") && p.Release.Has(release.TriplesServeEveryModel)
}

// admitTriples keeps the named triples that are meant for the model and valid.
func (c *chooser) admitTriples(named []namedTriple) {
	named = slices.DeleteFunc(slices.Clone(named), func(t namedTriple) bool { return !c.serves(t) })
	slices.SortStableFunc(named, func(a, b namedTriple) int { return strings.Compare(a.written, b.written) })
	seen := map[Triple]string{}
	for _, t := range named {
		if first, ok := seen[t.triple.Normal()]; ok {
			c.log.Warnf("openmp-target", "OpenMP offloading target '%s' is similar to target '%s' already specified; will be ignored", t.written, first)
		} else if c.checkTriple(t, len(named)) {
			seen[t.triple.Normal()] = t.written
			c.triples = append(c.triples, t)
		}
	}
}

func (c *chooser) serves(t namedTriple) bool {
	switch {
	case t.arg.Is("-fsycl-targets="):
		return c.model == SYCL
	case c.Release.Has(release.TriplesServeEveryModel):
		return true
	}
	return t.arg.Is("--offload-targets=") == (c.model == OpenMP) && c.model != SYCL
}

func (c *chooser) checkTriple(t namedTriple, count int) bool {
	const unsupported = "invalid or unsupported offload target: '%s'"
	restricted := t.arg.Is("--offload=") && !c.Release.Has(release.TriplesServeEveryModel)
	switch {
	case !t.triple.known(c.Release) && t.arg.Is("--offload-targets=") && !c.Release.Has(release.TriplesServeEveryModel):
		addNotes(c.errorAt(t.arg, "OpenMP target is invalid: '%s'", t.written), c.hintTriple(t))
	case !t.triple.known(c.Release):
		addNotes(c.errorAt(t.arg, unsupported, t.written), c.hintTriple(t))
	case restricted && c.Globals.Has("--offload-arch=") && c.model == HIP:
		c.errorAt(t.arg, "option '--offload-arch' cannot be specified with '--offload'")
	case restricted && count > 1:
		c.errorAt(t.arg, "only one offload target is supported")
	case restricted && !t.triple.IsSPIRV() && (c.model != HIP || t.written != string(amdgcn)):
		c.errorAt(t.arg, unsupported, t.written)
	case restricted && c.model == CUDA && !c.Globals.Has("-emit-llvm"):
		c.errorAt(t.arg, "CUDA offload target is supported only along with --emit-llvm")
	default:
		return true
	}
	return false
}

// emptyTripleList reports whether a list of triples is empty, which turns
// offloading off, and says what Clang does about it.
func (p *parser) emptyTripleList() bool {
	a := p.Globals.Last("--offload-targets=", "--offload=")
	if a == nil || len(a.Values) > 0 {
		return false
	}
	if a.Is("--offload=") && !p.Release.Has(release.TriplesServeEveryModel) {
		p.errorAt(a, "invalid or unsupported offload target: ''")
	} else {
		p.log.Warnf("unused-command-line-argument", "joined argument expects additional value: '%s'", a)
	}
	return true
}

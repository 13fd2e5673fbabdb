package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Choice is one step in choosing the targets.
type Choice struct {
	Arg     *Arg     // the argument that made it, or nil for the release's default
	Written string   // the element of the argument's list, as it was typed
	Remove  bool     // it takes targets away
	Native  bool     // it added a GPU of the build machine
	Filled  bool     // it gave a target to a triple that no list gave an ID
	Targets []Target // what it added or took away; none if it removed nothing
}

// A chooser folds the entries of one offload model into its targets.
type chooser struct {
	*parser
	model   Model
	triples []namedTriple // none if the IDs imply them
	chosen  []Target
	addedBy map[Target]entry
}

// chooseTargets folds every way of naming a target into Targets.
func (p *parser) chooseTargets() {
	entries, triples := p.readEntries()
	namesArchs := p.Globals.Has("--offload-arch=") || slices.ContainsFunc(entries, func(e entry) bool { return e.own })
	namesTriples := p.Globals.Has("--offload-targets=") || slices.ContainsFunc(triples, p.isForOpenMP)
	if p.chooseModel(namesArchs, namesTriples); p.log.Failed() {
		return
	}
	p.chooseDriver()
	for _, model := range p.Host.Model.each() {
		c := &chooser{parser: p, model: model, addedBy: map[Target]entry{}}
		c.admitTriples(triples)
		if len(c.triples) > 0 || !p.emptyTripleList() {
			c.choose(entries)
		}
		if len(c.chosen) == 0 && !p.log.Failed() {
			p.Host.Model &^= model
		}
		p.Targets = append(p.Targets, c.chosen...)
	}
	p.chooseDriver() // again, since a model that has no targets does not count
	p.orderTargets()
}

func (c *chooser) choose(entries []entry) {
	for _, e := range entries {
		switch {
		case e.remove:
			c.remove(e)
		case e.arch == "native":
			for _, e.arch = range c.nativeIDs(e.arg, c.nativeTriple()) {
				e.own, e.native = true, true
				c.add(e)
			}
		default:
			c.add(e)
		}
	}
	if !c.log.Failed() {
		c.fillEmptyTriples()
		c.checkMixedSPIRV()
		c.checkConflicts()
	}
}

func (c *chooser) add(e entry) {
	choice := Choice{Arg: e.arg, Written: e.written, Native: e.native}
	for _, triple := range c.triplesFor(e) {
		t, ok := c.target(e, triple)
		if !ok || !e.isFor(t) {
			continue
		}
		choice.Targets = append(choice.Targets, t)
		c.keep(t, e)
		if e.ptx {
			c.EmbedPTX = append(c.EmbedPTX, t)
		}
	}
	c.Choices = append(c.Choices, choice)
}

func (c *chooser) keep(t Target, e entry) {
	if _, ok := c.addedBy[t]; !ok && len(c.chosen) == maxTargets {
		c.refuseTooManyTargets()
	} else if !ok {
		c.chosen = append(c.chosen, t)
		c.addedBy[t] = e
	}
}

func (c *chooser) remove(e entry) {
	id, err := c.parseID(e.arch)
	if e.pattern == nil && e.arch != "all" && e.arch != "native" && c.Release.Has(release.ChecksRemovedArch) {
		for _, triple := range c.triplesFor(e) {
			c.target(e, triple)
		}
	}
	choice := Choice{Arg: e.arg, Written: e.written, Remove: true}
	c.chosen = slices.DeleteFunc(c.chosen, func(t Target) bool {
		named := e.arch == "all" || e.arch == t.Arch || err == nil && id == t.ID ||
			e.arch == "native" && c.addedBy[t].written == e.arch
		if e.pattern != nil {
			named = e.pattern.matches(t)
		}
		if !named || !e.isFor(t) {
			return false
		}
		choice.Targets = append(choice.Targets, t)
		delete(c.addedBy, t)
		return true
	})
	c.Choices = append(c.Choices, choice)
}

// triplesFor returns the triples that an entry is added to. As in Clang, an
// --offload-arch goes to every named triple, whether it fits or not.
func (c *chooser) triplesFor(e entry) []Triple {
	name, _, _ := strings.Cut(e.arch, ":")
	g := gpu.Lookup(name)
	var triples []Triple
	for _, named := range c.triples {
		t := Target{Model: c.model, Device: true, Triple: named.triple}
		fits := !e.own || g == nil || g.Vendor == t.Triple.vendor()
		if fits && e.isFor(t) {
			triples = append(triples, t.Triple)
		}
	}
	if len(triples) > 0 || len(c.triples) > 0 && !e.own {
		return triples
	}
	return []Triple{c.impliedTriple(g)}
}

// impliedTriple returns the triple of a processor where no triple is named. It
// returns "" if only the processor could tell, and that is unknown.
func (c *chooser) impliedTriple(g *gpu.Processor) Triple {
	known := g != nil && c.Release.Has(g.Releases)
	switch {
	case c.model == CUDA:
		return nvptx64
	case c.model == HIP && !(known && g.SPIRV):
		return amdgcn
	case c.model == SYCL && !c.Release.Has(release.TriplesServeEveryModel):
		return syclSPIRV
	case known && !(g.SPIRV && c.model == OpenMP && !c.Release.Has(release.OpenMPKnowsAMDSPIRV)):
		return tripleOf(g)
	}
	return ""
}

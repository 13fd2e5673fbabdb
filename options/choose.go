package options

import (
	"cmp"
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
	p.chooseModel(slices.ContainsFunc(entries, func(e entry) bool { return !e.remove && e.arg.Scope == nil }) || p.Globals.Has("--offload-arch="),
		slices.ContainsFunc(triples, p.isForOpenMP) || p.Globals.Has("--offload-targets="))
	if p.log.Failed() {
		return
	}
	p.chooseDriver()
	for _, model := range p.Host.Model.each() {
		c := &chooser{parser: p, model: model, addedBy: map[Target]entry{}}
		c.admitTriples(triples)
		if len(c.triples) > 0 || !p.refuseEmptyTripleList() {
			c.choose(entries)
		}
		if len(c.chosen) == 0 {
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
		if !ok || e.arg.Scope != nil && !e.arg.Scope.namesTriple(t) {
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
	if err != nil && e.pattern == nil && e.arch != "all" && e.arch != "native" && c.Release.Has(release.ChecksRemovedArch) {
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
		if !named || e.arg.Scope != nil && !e.arg.Scope.namesTriple(t) {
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
		if fits && (e.arg.Scope == nil || e.arg.Scope.namesTriple(t)) {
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

func (c *chooser) nativeTriple() Triple {
	if len(c.triples) == 1 {
		return c.triples[0].triple
	}
	return c.impliedTriple(nil)
}

// fillEmptyTriples gives each triple that has no ID its default target.
func (c *chooser) fillEmptyTriples() {
	triples := c.triples
	if len(triples) == 0 && len(c.chosen) == 0 {
		triples = c.defaultTriples()
	}
	for _, named := range triples {
		if !slices.ContainsFunc(c.chosen, func(t Target) bool { return t.Triple == named.triple }) {
			c.fill(named)
		}
	}
}

func (c *chooser) defaultTriples() []namedTriple {
	switch {
	case c.model == SYCL:
		return []namedTriple{{triple: syclSPIRV}}
	case c.model != OpenMP:
		return []namedTriple{{triple: c.impliedTriple(nil)}}
	case c.Release.Has(release.OpenMPNeedsAnArch) && c.Globals.Has("--offload-arch="):
		c.log.Errorf(noTriple, "native").Notef("no --offload-arch is left, so there is nothing to offload to")
	}
	return nil
}

// fill chooses the target of a triple that no list gave an ID.
func (c *chooser) fill(named namedTriple) {
	t := Target{Model: c.model, Device: true, Triple: named.triple}
	choice := Choice{Arg: named.arg, Written: named.written, Filled: true}
	archs := []string{""}
	march := c.scopedMarch(t)
	switch vendor := t.Triple.vendor(); {
	case march != nil:
		choice.Arg, choice.Written, archs[0] = march, march.Value(), march.Value()
	case c.model == HIP && t.Triple.IsSPIRV():
		archs[0] = c.hipSPIRVArch(t.Triple)
	case c.model == HIP:
		choice.Arg, archs[0] = nil, c.Release.DefaultAMDArch
	case c.model == CUDA && !(t.Triple.IsSPIRV() && c.Release.Has(release.CUDASPIRVHasNoArch)):
		choice.Arg, archs[0] = nil, c.Release.DefaultNVIDIAArch
	case c.model == OpenMP && vendor != "" && !t.Triple.IsSPIRV() && c.compilesDevice():
		archs, choice.Native = c.nativeIDs(named.arg, t.Triple), true
	}
	for _, arch := range archs {
		e := entry{arg: cmp.Or(choice.Arg, named.arg), written: arch, arch: arch}
		if t, ok := c.defaultTarget(e, t, march != nil); ok {
			choice.Targets = append(choice.Targets, t)
			c.keep(t, e)
		}
	}
	c.Choices = append(c.Choices, choice)
}

func (c *chooser) hipSPIRVArch(t Triple) string {
	if t.IsAMDSPIRV() && !c.Release.Has(release.TriplesServeEveryModel) {
		return "amdgcnspirv"
	}
	return "generic"
}

func (c *chooser) defaultTarget(e entry, whole Target, fromMarch bool) (Target, bool) {
	if e.arch == "" || e.arch == "generic" {
		whole.Arch = e.arch
		return whole, true
	}
	t, ok := c.target(e, whole.Triple)
	if fromMarch && !c.Release.Has(release.MarchBindsOpenMPArch) {
		t.Arch = ""
	}
	return t, ok
}

// scopedMarch returns the -march= that a rule gives to a whole OpenMP triple.
func (c *chooser) scopedMarch(t Target) *Arg {
	if c.model != OpenMP {
		return nil
	}
	var last *Arg
	for a := range c.Args.All("-march=") {
		if a.Scope != nil && a.Scope.namesTriple(t) {
			last = a
		}
	}
	return last
}

// orderTargets sorts the targets as the release builds them: by triple, and
// within a triple by ID.
func (p *parser) orderTargets() {
	if !p.NewDriver && p.Release.Has(release.LegacySPIRVSharesTriple) && slices.ContainsFunc(p.Targets, isAMDGPU) {
		p.moveSPIRVToAMDGPU()
	}
	byTable := !p.NewDriver && p.Release.Has(release.LegacyOrdersByTable)
	rank := func(t Target) int {
		if !byTable || t.ID.Processor == nil || t.ID.Settings != (gpu.Settings{}) {
			return -1
		}
		return t.ID.Processor.Index()
	}
	tripleRank := func(t Target) int {
		if p.Release.Has(release.OrdersTriplesByArchitecture) {
			return t.Triple.rank()
		}
		return 0
	}
	slices.SortStableFunc(p.Targets, func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(tripleRank(a), tripleRank(b)),
			cmp.Compare(a.Triple, b.Triple), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Arch, b.Arch))
	})
}

func isAMDGPU(t Target) bool { return t.Triple.IsAMDGPU() }

// moveSPIRVToAMDGPU makes amdgcnspirv one more architecture of the AMD triple.
func (p *parser) moveSPIRVToAMDGPU() {
	move := func(targets []Target) {
		for i := range targets {
			if targets[i].Triple == amdSPIRV {
				targets[i].Triple = amdgcn
			}
		}
	}
	move(p.Targets)
	for _, choice := range p.Choices {
		move(choice.Targets)
	}
}

package options

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options/release"
)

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
	march := c.marchOf(t)
	switch vendor := t.Triple.vendor(); {
	case march != nil:
		choice.Arg, choice.Written, archs[0] = march, march.Value(), march.Value()
	case c.model == HIP && t.Triple.IsSPIRV():
		archs[0] = c.hipSPIRVArch(t.Triple)
	case c.model == CUDA && t.Triple.IsSPIRV() && !c.NewDriver && !c.Release.Has(release.TriplesServeEveryModel):
		archs[0] = "generic"
	case c.model == HIP:
		choice.Arg, archs[0] = nil, c.Release.DefaultAMDArch
	case c.model == CUDA && !(t.Triple.IsSPIRV() && c.Release.Has(release.CUDASPIRVHasNoArch)):
		choice.Arg, archs[0] = nil, c.Release.DefaultNVIDIAArch
	case c.model == OpenMP && vendor != "" && !t.Triple.IsSPIRV() && (c.compilesDevice() || c.Release.Has(release.OpenMPAlwaysDetectsArch)):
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

// marchOf returns the -march= that reaches a whole OpenMP triple: from a rule,
// or from the host's options if the triple is the host's.
func (c *chooser) marchOf(t Target) *Arg {
	if c.model != OpenMP {
		return nil
	}
	var last *Arg
	for a := range c.Args.All("-march=") {
		if a.Scope == nil && t.Triple == c.Host.Triple || a.Scope != nil && a.Scope.namesTriple(t) {
			last = a
		}
	}
	return last
}

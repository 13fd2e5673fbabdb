package choose

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// fillEmptyTriples gives each triple that has no ID its default target.
func (c *chooser) fillEmptyTriples() {
	triples := c.triples
	if len(triples) == 0 && len(c.chosen) == 0 {
		triples = c.defaultTriples()
	}
	for _, named := range triples {
		if !slices.ContainsFunc(c.chosen, func(t options.Target) bool { return t.Triple == named.Triple }) {
			c.fill(named)
		}
	}
}

func (c *chooser) defaultTriples() []target.NamedTriple {
	switch {
	case c.model == options.SYCL:
		return []target.NamedTriple{{Triple: options.SYCLSPIRV}}
	case c.model != options.OpenMP:
		return []target.NamedTriple{{Triple: c.impliedTriple(nil)}}
	case c.Release.Has(trait.OpenMPNeedsAnArch) && c.Globals.Has("--offload-arch="):
		c.Log.Errorf(noTriple(c.Release), "native").Notef("no --offload-arch is left, so there is nothing to offload to")
	}
	return nil
}

// fill chooses the target of a triple that no list gave an ID.
func (c *chooser) fill(named target.NamedTriple) {
	t := options.Target{Model: c.model, Device: true, Triple: named.Triple}
	choice := options.Choice{Arg: named.Arg, Written: named.Written, Filled: true}
	archs := []string{""}
	march := c.marchOf(t)
	switch vendor := options.VendorOf(t.Triple); {
	case march != nil:
		choice.Arg, choice.Written, archs[0] = march, march.Value(), march.Value()
	case c.model == options.HIP && t.Triple.IsSPIRV():
		archs[0] = c.hipSPIRVArch(t.Triple)
	case c.model == options.CUDA && t.Triple.IsSPIRV() && !c.NewDriver && !c.Release.Has(release.TriplesServeEveryModel):
		archs[0] = "generic"
	case c.model == options.HIP:
		choice.Arg, archs[0] = nil, c.Release.DefaultAMDArch
	case c.model == options.CUDA && !(t.Triple.IsSPIRV() && c.Release.Has(trait.CUDASPIRVHasNoArch)):
		choice.Arg, archs[0] = nil, c.Release.DefaultNVIDIAArch
	case c.model == options.OpenMP && vendor != "" && !t.Triple.IsSPIRV() && (CompilesDevice(c.Command) || c.Release.Has(trait.OpenMPAlwaysDetectsArch)):
		archs, choice.Native = c.Hints.NativeIDs(named.Arg, t.Triple, c.Log), true
	}
	for _, arch := range archs {
		e := target.Entry{Arg: cmp.Or(choice.Arg, named.Arg), Written: arch, Arch: arch}
		if t, ok := c.defaultTarget(e, t, march != nil); ok {
			choice.Targets = append(choice.Targets, t)
			c.keep(t, e)
		}
	}
	c.Choices = append(c.Choices, choice)
}

func (c *chooser) hipSPIRVArch(t options.Triple) string {
	if t.IsAMDSPIRV() && !c.Release.Has(release.TriplesServeEveryModel) {
		return "amdgcnspirv"
	}
	return "generic"
}

func (c *chooser) defaultTarget(e target.Entry, whole options.Target, fromMarch bool) (options.Target, bool) {
	if e.Arch == "" || e.Arch == "generic" {
		whole.Arch = e.Arch
		return whole, true
	}
	t, ok := c.target(e, whole.Triple)
	if fromMarch && !c.Release.Has(trait.MarchBindsOpenMPArch) {
		t.Arch = ""
	}
	return t, ok
}

// marchOf returns the -march= that reaches a whole OpenMP Triple: from a rule,
// or from the host's options if the triple is the host's.
func (c *chooser) marchOf(t options.Target) *options.Arg {
	if c.model != options.OpenMP {
		return nil
	}
	var last *options.Arg
	for a := range c.Args.All("-march=") {
		if a.Scope == nil && t.Triple == c.Host.Triple || a.Scope != nil && NamesTriple(a.Scope, t, c.Release) {
			last = a
		}
	}
	return last
}

package choose

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options/internal/model"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// fillEmptyTriples gives each triple that has no ID its default target.
func (c *chooser) fillEmptyTriples() {
	triples := c.triples
	if len(triples) == 0 && len(c.chosen) == 0 {
		triples = c.defaultTriples()
	}
	for _, named := range triples {
		if !slices.ContainsFunc(c.chosen, func(t model.Target) bool { return t.Triple == named.Triple }) {
			c.fill(named)
		}
	}
}

func (c *chooser) defaultTriples() []target.NamedTriple {
	switch {
	case c.model == model.SYCL:
		return []target.NamedTriple{{Triple: model.SYCLSPIRV}}
	case c.model != model.OpenMP:
		return []target.NamedTriple{{Triple: c.impliedTriple(nil)}}
	case c.Release.Has(release.OpenMPNeedsAnArch) && c.Globals.Has("--offload-arch="):
		c.Log.Errorf(noTriple(c.Release), "native").Notef("no --offload-arch is left, so there is nothing to offload to")
	}
	return nil
}

// fill chooses the target of a triple that no list gave an ID.
func (c *chooser) fill(named target.NamedTriple) {
	t := model.Target{Model: c.model, Device: true, Triple: named.Triple}
	choice := model.Choice{Arg: named.Arg, Written: named.Written, Filled: true}
	archs := []string{""}
	march := c.marchOf(t)
	switch vendor := model.VendorOf(t.Triple); {
	case march != nil:
		choice.Arg, choice.Written, archs[0] = march, march.Value(), march.Value()
	case c.model == model.HIP && t.Triple.IsSPIRV():
		archs[0] = c.hipSPIRVArch(t.Triple)
	case c.model == model.CUDA && t.Triple.IsSPIRV() && !c.NewDriver && !c.Release.Has(release.TriplesServeEveryModel):
		archs[0] = "generic"
	case c.model == model.HIP:
		choice.Arg, archs[0] = nil, c.Release.DefaultAMDArch
	case c.model == model.CUDA && !(t.Triple.IsSPIRV() && c.Release.Has(release.CUDASPIRVHasNoArch)):
		choice.Arg, archs[0] = nil, c.Release.DefaultNVIDIAArch
	case c.model == model.OpenMP && vendor != "" && !t.Triple.IsSPIRV() && (CompilesDevice(c.Command) || c.Release.Has(release.OpenMPAlwaysDetectsArch)):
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

func (c *chooser) hipSPIRVArch(t model.Triple) string {
	if t.IsAMDSPIRV() && !c.Release.Has(release.TriplesServeEveryModel) {
		return "amdgcnspirv"
	}
	return "generic"
}

func (c *chooser) defaultTarget(e target.Entry, whole model.Target, fromMarch bool) (model.Target, bool) {
	if e.Arch == "" || e.Arch == "generic" {
		whole.Arch = e.Arch
		return whole, true
	}
	t, ok := c.target(e, whole.Triple)
	if fromMarch && !c.Release.Has(release.MarchBindsOpenMPArch) {
		t.Arch = ""
	}
	return t, ok
}

// marchOf returns the -march= that reaches a whole OpenMP Triple: from a rule,
// or from the host's options if the triple is the host's.
func (c *chooser) marchOf(t model.Target) *model.Arg {
	if c.model != model.OpenMP {
		return nil
	}
	var last *model.Arg
	for a := range c.Args.All("-march=") {
		if a.Scope == nil && t.Triple == c.Host.Triple || a.Scope != nil && NamesTriple(a.Scope, t, c.Release) {
			last = a
		}
	}
	return last
}

// Package choose folds every way of naming a target into the one list that a
// release of Clang builds.
package choose

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// A chooser folds the entries of one offload model into its targets.
type chooser struct {
	args.Reading
	clang.Details

	model   options.Model
	triples []target.NamedTriple // none if the IDs imply them
	chosen  []options.Target
	addedBy map[options.Target]target.Entry
}

// Targets settles a command's offload models, its driver and its targets.
func Targets(r args.Reading) {
	cmd, log := r.Command, r.Log
	lists := readLists(cmd, r.Hints.Names, log)
	if cmd.Host.Model = chooseModels(cmd, lists, r.Lenient, log); log.Failed() {
		return
	}
	cmd.Details = clang.Details{NewDriver: usesNewDriver(cmd)}
	for _, m := range [...]options.Model{options.CUDA, options.HIP, options.OpenMP, options.SYCL} {
		if cmd.Host.Model&m == 0 {
			continue
		}
		c := &chooser{Reading: r, Details: clang.Of(cmd), model: m, addedBy: map[options.Target]target.Entry{}}
		c.admitTriples(lists.Triples)
		if len(c.triples) > 0 || !c.emptyTripleList() {
			c.choose(lists.Entries)
		}
		if len(c.chosen) == 0 && !log.Failed() {
			cmd.Host.Model &^= m
		}
		cmd.Targets = append(cmd.Targets, c.chosen...)
	}
	cmd.Details = clang.Details{NewDriver: usesNewDriver(cmd)} // again, since a model that has no targets does not count
	order(cmd)
}

// readLists returns the elements of the lists that the release looks at.
func readLists(c *options.Command, names *target.Names, log *diag.Log) target.Lists {
	l := names.ReadLists(c.Args, log)
	refusesEmpty := c.Release.Has(trait.RefusesEmptyArch) && (c.Globals.Has("--offload-targets=") || !c.Globals.Has("-fopenmp", "-fopenmp="))
	l.Entries = slices.DeleteFunc(l.Entries, func(e target.Entry) bool { return e.Written == "" && !refusesEmpty })
	if last := c.Args.Last("--offload-targets="); !c.Release.Has(release.TriplesServeEveryModel) {
		l.Triples = slices.DeleteFunc(l.Triples, func(t target.NamedTriple) bool { return t.Arg.Is("--offload-targets=") && t.Arg != last })
	}
	return l
}

// isFor reports whether an entry applies to t's triple. One that stands inside
// a rule, as in -Xarch_amdgcn --offload-arch=gfx90a, may not.
func (c *chooser) isFor(e target.Entry, t options.Target) bool {
	return e.Arg.Scope == nil || NamesTriple(e.Arg.Scope, t, c.Release)
}

func (c *chooser) choose(entries []target.Entry) {
	for _, e := range entries {
		switch {
		case e.Remove:
			c.remove(e)
		case e.Arch == "native":
			for _, e.Arch = range c.Hints.NativeIDs(e.Arg, c.nativeTriple(), c.Log) {
				e.Own, e.Native = true, true
				c.add(e)
			}
		default:
			c.add(e)
		}
	}
	if !c.Log.Failed() {
		c.fillEmptyTriples()
		c.checkMixedSPIRV()
		c.checkConflicts()
	}
}

func (c *chooser) add(e target.Entry) {
	choice := options.Choice{Arg: e.Arg, Written: e.Written, Native: e.Native}
	for _, triple := range c.triplesFor(e) {
		t, ok := c.target(e, triple)
		if !ok || !c.isFor(e, t) {
			continue
		}
		choice.Targets = append(choice.Targets, t)
		c.keep(t, e)
		if e.PTX {
			c.EmbedPTX = append(c.EmbedPTX, t)
		}
	}
	c.Choices = append(c.Choices, choice)
}

func (c *chooser) keep(t options.Target, e target.Entry) {
	if _, ok := c.addedBy[t]; !ok && len(c.chosen) == target.MaxTargets {
		target.RefuseTooMany(c.Log)
	} else if !ok {
		c.chosen = append(c.chosen, t)
		c.addedBy[t] = e
	}
}

func (c *chooser) remove(e target.Entry) {
	id, err := ParseID(e.Arch, c.Release)
	if e.Pattern == nil && e.Arch != "all" && e.Arch != "native" && c.Release.Has(release.ChecksRemovedArch) {
		for _, triple := range c.triplesFor(e) {
			c.target(e, triple)
		}
	}
	choice := options.Choice{Arg: e.Arg, Written: e.Written, Remove: true}
	c.chosen = slices.DeleteFunc(c.chosen, func(t options.Target) bool {
		if named := e.Removes(t, c.addedBy[t].Written) || e.Pattern == nil && err == nil && id == t.ID; !named || !c.isFor(e, t) {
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
func (c *chooser) triplesFor(e target.Entry) []options.Triple {
	name, _, _ := strings.Cut(e.Arch, ":")
	g := gpu.Lookup(name)
	var triples []options.Triple
	for _, named := range c.triples {
		t := options.Target{Model: c.model, Device: true, Triple: named.Triple}
		fits := !e.Own || g == nil || g.Vendor == options.VendorOf(t.Triple)
		if fits && c.isFor(e, t) {
			triples = append(triples, t.Triple)
		}
	}
	if len(triples) > 0 || len(c.triples) > 0 && !e.Own {
		return triples
	}
	implied := c.impliedTriple(g)
	if implied == "" && c.Invocation.Newer && c.model == options.OpenMP {
		if mayBeNew(e.Arch, gpu.AMD) {
			implied = options.AMDGCN
		} else if mayBeNew(e.Arch, gpu.NVIDIA) {
			implied = options.NVPTX64
		}
	}
	return []options.Triple{implied}
}

// impliedTriple returns the triple of a processor where no triple is named. It
// returns "" if only the processor could tell, and that is unknown.
func (c *chooser) impliedTriple(g *gpu.Processor) options.Triple {
	known := g != nil && c.Release.Has(g.Releases)
	switch {
	case c.model == options.CUDA:
		return options.NVPTX64
	case c.model == options.HIP && !(known && g.SPIRV):
		return options.AMDGCN
	case c.model == options.SYCL && !c.Release.Has(release.TriplesServeEveryModel):
		return options.SYCLSPIRV
	case known && !(g.SPIRV && c.model == options.OpenMP && !c.Release.Has(trait.OpenMPKnowsAMDSPIRV)):
		return options.TripleOf(g)
	}
	return ""
}

func (c *chooser) nativeTriple() options.Triple {
	if len(c.triples) == 1 {
		return c.triples[0].Triple
	}
	return c.impliedTriple(nil)
}

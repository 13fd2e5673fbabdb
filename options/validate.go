package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// Clang's errors about IDs.
const (
	invalidID = "invalid target ID '%s'; format is a processor name followed by an optional colon-delimited list of " +
		"features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')"
	noTriple = "failed to deduce triple for target architecture '%s'; " +
		"specify the triple using '-fopenmp-targets' and '-Xopenmp-target' instead"
	conflictingIDs = "invalid offload arch combinations: '%s' and '%s' (for a specific processor, " +
		"a feature should either exist in all offload archs, or not exist in any offload archs)"
)

// parseID reads an ID as the emulated release does.
func (p *parser) parseID(text string) (gpu.ID, error) {
	id, err := gpu.ParseID(text)
	switch g := id.Processor; {
	case g == nil || !p.Release.Has(g.Releases):
		return gpu.ID{}, gpu.ErrUnknownProcessor
	case g.Vendor == gpu.NVIDIA && err != nil && p.Release.Has(release.IgnoresNVIDIAFeatures):
		return id, nil
	case g.Vendor == gpu.NVIDIA && err != nil:
		return gpu.ID{}, gpu.ErrUnknownProcessor
	case id.Settings != gpu.Settings{} && p.Release.Has(g.NoFeaturesIn):
		return gpu.ID{Processor: g}, fmt.Errorf("%s has no features in Clang %d", g.Name, p.Release.Number)
	}
	return id, err
}

// target checks an entry's ID for a triple, and reports why it does not do.
func (c *chooser) target(e entry, triple Triple) (t Target, ok bool) {
	t = Target{Model: c.model, Device: true, Triple: triple, Arch: e.arch}
	id, err := c.parseID(e.arch)
	switch vendor := triple.vendor(); {
	case triple == "" && c.model == SYCL:
		c.refuseID(e, triple, "invalid or unsupported offload target: '%.0s'")
	case triple == "":
		c.refuseID(e, triple, noTriple)
	case vendor == "":
		// Clang leaves the name of a CPU, or of a SPIR-V device, to the compiler.
		return t, true
	case c.lenient && errors.Is(err, gpu.ErrUnknownProcessor) && !e.arg.IsOwn():
		// A vendor's Clang may know more GPUs.
		return withUncheckedID(t), true
	case errors.Is(err, gpu.ErrUnknownProcessor) || id.Processor.Vendor != vendor:
		c.refuseID(e, triple, c.unknownProcessor(e, vendor))
	case err != nil:
		c.refuseID(e, triple, invalidID)
	case e.triple != "" && (e.triple.vendor() != vendor || !e.triple.known(c.Release)):
		c.errorAt(e.arg, "the triple '%s' contradicts the processor '%s' in '%s'", e.triple, id.Processor.Name, e.written).
			Notef("write --offload=%s, which implies %s", id, tripleOf(id.Processor))
	default:
		t.ID, t.Arch = id, id.String()
		return t, true
	}
	return t, false
}

// unknownProcessor returns the release's message about a name that a vendor does not have.
func (c *chooser) unknownProcessor(e entry, vendor gpu.Vendor) string {
	legacyHIP := c.model == HIP && !c.NewDriver
	switch {
	case vendor == gpu.NVIDIA:
		return "unsupported CUDA gpu architecture: %s"
	case e.arg.Is("-march="), legacyHIP && c.Release.Has(release.UnknownHIPArchIsInvalidID):
		return invalidID
	}
	return "unsupported HIP gpu architecture: %s"
}

func (c *chooser) refuseID(e entry, triple Triple, format string) {
	bad := badID{text: e.arch, arg: e.arg, vendor: triple.vendor(), model: c.model, own: e.arg.Is("--offload=")}
	addNotes(c.errorAt(e.arg, format, e.arch), c.idHints(bad))
}

// checkConflicts refuses IDs of one processor that do not set the same features.
func (c *chooser) checkConflicts() {
	if c.NewDriver && c.Release.Has(release.ChecksConflictsLate) && !c.compilesDevice() {
		return
	}
	sorted := slices.SortedFunc(slices.Values(c.chosen), func(a, b Target) int { return cmp.Compare(a.Arch, b.Arch) })
	first := map[*gpu.Processor]Target{}
	for _, t := range sorted {
		other, seen := first[t.ID.Processor]
		if !seen {
			first[t.ID.Processor] = t
		} else if other.ID.Conflicts(t.ID) {
			addNotes(c.log.Errorf(conflictingIDs, other.ID, t.ID), c.hintConflict(other, t))
			return
		}
	}
}

// checkMixedSPIRV refuses amdgcnspirv beside other archs, where the release does.
func (c *chooser) checkMixedSPIRV() {
	i := slices.IndexFunc(c.chosen, func(t Target) bool { return t.Triple.IsAMDSPIRV() })
	if c.model != HIP || i < 0 || len(c.chosen) == 1 {
		return
	}
	switch e := c.addedBy[c.chosen[i]]; {
	case c.Release.Has(release.SPIRVStandsAlone):
		c.errorAt(e.arg, "only one offload target is supported").
			Notef("mixing amdgcnspirv with other archs %s", (^release.SPIRVStandsAlone).Availability(c.Release))
	case c.NewDriver && c.Release.Has(release.NewHIPRefusesMixedSPIRV):
		c.errorAt(e.arg, "unsupported HIP gpu architecture: %s", e.arch).
			Notef("this release mixes it with other archs only under --no-offload-new-driver")
	}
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

// refuseEmptyTripleList reports whether a list of triples is empty, which turns
// offloading off.
func (p *parser) refuseEmptyTripleList() bool {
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

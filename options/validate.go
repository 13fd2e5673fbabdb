package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
	case !p.Release.Has(id.Releases()):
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

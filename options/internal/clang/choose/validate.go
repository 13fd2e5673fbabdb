package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// Clang's errors about IDs.
const (
	invalidID = "invalid target ID '%s'; format is a processor name followed by an optional colon-delimited list of " +
		"features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')"
	conflictingIDs = "invalid offload arch combinations: '%s' and '%s' (for a specific processor, " +
		"a feature should either exist in all offload archs, or not exist in any offload archs)"
)

func noTriple(r *release.Profile) string {
	const message = "failed to deduce triple for target architecture '%s'; specify the triple using '-fopenmp-targets' and '-Xopenmp-target' instead"
	if r.Has(trait.MessagesEndInFullStop) {
		return message + "."
	}
	return message
}

// ParseID reads an ID as a release does.
func ParseID(text string, r *release.Profile) (gpu.ID, error) {
	id, err := gpu.ParseID(text)
	switch g := id.Processor; {
	case g == nil || !r.Has(g.Releases):
		return gpu.ID{}, gpu.ErrUnknownProcessor
	case g.Vendor == gpu.NVIDIA && err != nil && r.Has(trait.IgnoresNVIDIAFeatures):
		return id, nil
	case g.Vendor == gpu.NVIDIA && err != nil:
		return gpu.ID{}, gpu.ErrUnknownProcessor
	case !r.Has(id.Releases()):
		return gpu.ID{Processor: g}, fmt.Errorf("%s has no features in Clang %d", g.Name, r.Number)
	}
	return id, err
}

// target checks an entry's ID for a triple, and reports why it does not do.
func (c *chooser) target(e target.Entry, triple options.Triple) (t options.Target, ok bool) {
	t = options.Target{Model: c.model, Device: true, Triple: triple, Arch: e.Arch}
	id, err := ParseID(e.Arch, c.Release)
	switch vendor := options.VendorOf(triple); {
	case triple == "" && c.model == options.SYCL:
		c.refuseID(e, triple, "invalid or unsupported offload target: '%.0s'")
	case triple == "":
		c.refuseID(e, triple, noTriple(c.Release))
	case vendor == "":
		// Clang leaves the name of a CPU, or of a SPIR-V device, to the compiler.
		return t, true
	case c.Lenient && errors.Is(err, gpu.ErrUnknownProcessor) && !e.Arg.IsOwn():
		// A vendor's Clang may know more GPUs.
		return withUncheckedID(t), true
	case c.Invocation.Newer && errors.Is(err, gpu.ErrUnknownProcessor) && mayBeNew(e.Arch, vendor):
		if gpu.Lookup(e.Arch) == nil {
			c.Tolerate(e.Arg, e.Arch)
		}
		return withUncheckedID(t), true
	case errors.Is(err, gpu.ErrUnknownProcessor) || id.Processor.Vendor != vendor:
		c.refuseID(e, triple, c.unknownProcessor(e, vendor))
	case err != nil:
		c.refuseID(e, triple, invalidID)
	case e.Triple != "" && (options.VendorOf(e.Triple) != vendor || !options.Knows(c.Release, e.Triple)):
		c.ErrorAt(e.Arg, "the triple '%s' contradicts the processor '%s' in '%s'", e.Triple, id.Processor.Name, e.Written).
			Notef("write --offload=%s, which implies %s", id, options.TripleOf(id.Processor))
	default:
		t.ID, t.Arch = id, id.String()
		return t, true
	}
	return t, false
}

// mayBeNew reports whether an ID could be one that a later release adds for a vendor.
func mayBeNew(id string, vendor gpu.Vendor) bool {
	name, _, _ := strings.Cut(id, ":")
	if p := gpu.Lookup(name); p != nil {
		return p.Vendor == vendor && p.Releases == 0
	}
	return vendor != "" && gpu.VendorOfName(name) == vendor
}

// withUncheckedID gives patterns what can be read of an ID that the release lacks.
func withUncheckedID(t options.Target) options.Target {
	if id, err := gpu.ParseID(t.Arch); err == nil {
		t.ID, t.Arch = id, id.String()
	} else if _, features, ok := strings.Cut(t.Arch, ":"); ok {
		t.ID.Settings, _ = gpu.ParseSettings(features)
	}
	return t
}

// unknownProcessor returns the release's message about a name that a vendor does not have.
func (c *chooser) unknownProcessor(e target.Entry, vendor gpu.Vendor) string {
	legacyHIP := c.model == options.HIP && !c.NewDriver
	switch {
	case vendor == gpu.NVIDIA:
		return "unsupported CUDA gpu architecture: %s"
	case e.Arg.Is("-march="), legacyHIP && c.Release.Has(trait.UnknownHIPArchIsInvalidID):
		return invalidID
	}
	return "unsupported HIP gpu architecture: %s"
}

func (c *chooser) refuseID(e target.Entry, triple options.Triple, format string) {
	bad := hint.BadID{Text: e.Arch, List: e.Arg, Vendor: options.VendorOf(triple), Offload: c.model, Own: e.Arg.Is("--offload=")}
	c.Hints.ExplainID(c.ErrorAt(e.Arg, format, e.Arch), bad)
}

// checkConflicts refuses IDs of one processor that do not set the same features.
func (c *chooser) checkConflicts() {
	knowsTriple := c.model != options.OpenMP || len(c.triples) > 0
	late := c.Release.Has(trait.ChecksConflictsLate) || knowsTriple && c.Release.Has(trait.KnownTriplesDeferConflicts)
	if c.NewDriver && late && !CompilesDevice(c.Command) {
		return
	}
	sorted := slices.SortedFunc(slices.Values(c.chosen), func(a, b options.Target) int { return cmp.Compare(a.Arch, b.Arch) })
	first := map[*gpu.Processor]options.Target{}
	for _, t := range sorted {
		other, seen := first[t.ID.Processor]
		if !seen {
			first[t.ID.Processor] = t
		} else if other.ID.Conflicts(t.ID) {
			options.AddNotes(c.Log.Errorf(conflictingIDs, other.ID, t.ID), c.hintConflict(other, t))
			return
		}
	}
}

// checkMixedSPIRV refuses amdgcnspirv beside other archs, where the release does.
func (c *chooser) checkMixedSPIRV() {
	i := slices.IndexFunc(c.chosen, func(t options.Target) bool { return t.Triple.IsAMDSPIRV() })
	if c.model != options.HIP || i < 0 || len(c.chosen) == 1 {
		return
	}
	switch e := c.addedBy[c.chosen[i]]; {
	case c.Release.Has(trait.SPIRVStandsAlone):
		c.ErrorAt(e.Arg, "only one offload target is supported").
			Notef("mixing amdgcnspirv with other archs %s", (^trait.SPIRVStandsAlone).Availability(c.Release))
	case c.NewDriver && c.Release.Has(trait.NewHIPRefusesMixedSPIRV):
		c.ErrorAt(e.Arg, "unsupported HIP gpu architecture: %s", e.Arch).
			Notef("this release mixes it with other archs only under --no-offload-new-driver")
	}
}

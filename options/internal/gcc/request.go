package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// ReadRequest returns the archs of a command. GCC always links device code across
// sources, so no flag asks for that.
func ReadRequest(c *options.Command) options.Request {
	var r options.Request
	for _, t := range c.Targets {
		if t.ID.Processor != nil {
			r.Add(builtFor(t.ID))
		}
	}
	return r
}

// builtFor returns the code that GCC makes for a GPU: for NVIDIA's only PTX.
func builtFor(id gpu.ID) options.Arch {
	if id.Processor.Vendor == gpu.NVIDIA {
		return options.Arch{ID: id, Form: options.PTX}
	}
	return options.Arch{ID: id}
}

// WriteRequest returns one -foffload= with the targets, and then each target's arch.
func WriteRequest(r options.Request, s options.Style) options.Flags {
	var f options.Flags
	var triples []string
	for _, vendor := range vendorsOf(r) {
		triple := string(options.GCCTriple(vendor))
		id := chooseArch(&f.Gaps, r.For(vendor), s.Release)
		triples = append(triples, triple)
		// Each option has a flag of its own, so that no word needs quotes.
		for _, option := range id.GCCOptions() {
			f.Archs = append(f.Archs, optionsFlag+triple+"="+option)
		}
		switch p, off := id.Processor, id.Settings[gpu.XNACK] == gpu.Off; {
		case off || !slices.Contains(p.Features, gpu.XNACK) || p.GCCDefaultXNACK(s.Release) == gpu.Any || !p.KnownTo(s.Release):
		case p.GCCForcesXNACKOff(s.Release):
			f.Gaps.Addf(options.Replaced, builtFor(id), "%s builds it only with xnack off", s.Release.Title())
		case id.Settings[gpu.XNACK] == gpu.Any:
			f.Other = append(f.Other, optionsFlag+triple+"="+gpu.XNACK.GCCOption()+"any")
		}
	}
	if triples != nil {
		f.Archs = append([]string{selectFlag + strings.Join(triples, ",")}, f.Archs...)
	}
	return f
}

func vendorsOf(r options.Request) []gpu.Vendor {
	var vendors []gpu.Vendor
	for _, a := range r.Archs {
		if !slices.Contains(vendors, a.Vendor()) {
			vendors = append(vendors, a.Vendor())
		}
	}
	return vendors
}

// chooseArch chooses the single arch that GCC builds for one vendor's GPUs, and records what becomes of the others.
func chooseArch(gaps *options.Gaps, r options.Request, rel *release.Profile) gpu.ID {
	ids := r.IDs()
	id := ids[0]
	if len(ids) > 1 {
		var processors []*gpu.Processor
		for _, id := range ids {
			processors = append(processors, id.Processor)
		}
		if common := gpu.Common(processors...); common != nil && common.GCCBuilds(rel) != nil {
			id = gpu.ID{Processor: common}
		}
	}
	made := id.Processor.GCCBuilds(rel)
	if made == nil {
		for _, a := range r.Archs {
			gaps.Addf(options.Missing, a, "%s %s", id.Processor.Name, id.Processor.Availability(rel))
		}
		return id
	}
	built := builtFor(gpu.ID{Processor: made, Settings: id.Settings})
	for _, a := range r.Archs {
		switch {
		case a == built:
		case a.Vendor() == gpu.NVIDIA && made.Capability <= a.ID.Processor.Capability:
			gaps.Addf(options.Replaced, a, "GCC builds only PTX, for one arch, here %s", built)
		case made == gpu.Common(made, a.ID.Processor) && a.ID.Settings.Satisfies(id.Settings):
			gaps.Addf(options.Replaced, a, "GCC builds one arch for each vendor, here %s", built)
		default:
			gaps.Addf(options.Missing, a, "GCC builds one arch for each vendor, here %s; build the program once for each", built)
		}
	}
	return id
}

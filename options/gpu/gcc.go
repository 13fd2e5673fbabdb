package gpu

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options/release"
)

// GCCName returns the one name by which GCC knows p.
func (p *Processor) GCCName() string { return cmp.Or(p.gccName, p.Name) }

// GCCBuilds returns what a release of GCC builds when it is asked for p, or nil.
// For an NVIDIA GPU that is the choice of -march-map=: the latest PTX that the GPU can run.
func (p *Processor) GCCBuilds(r *release.Profile) *Processor {
	if p.KnownTo(r) || p.gccMaps.has(r.Number) {
		return p.GCCNearest(r)
	}
	return nil
}

// GCCMapsIn returns the releases of GCC that lack p as an arch and take it in -march-map=, oldest first.
func (p *Processor) GCCMapsIn() []*release.Profile {
	return slices.DeleteFunc(release.GCC.Releases(), func(r *release.Profile) bool { return p.KnownTo(r) || !p.gccMaps.has(r.Number) })
}

// GCCNearest returns the closest arch of a release of GCC whose code runs on p, or
// nil: p itself, its generic target, or the latest PTX that it can compile.
func (p *Processor) GCCNearest(r *release.Profile) (nearest *Processor) {
	if p.KnownTo(r) {
		return p
	}
	for i := range table {
		g := &table[i]
		if g.KnownTo(r) && (g.Name == p.CoveredBy || g.Vendor == NVIDIA && g.Capability <= p.Capability) {
			nearest = g
		}
	}
	return nearest
}

// GCCOptions returns the options that ask GCC's offload compiler for an ID.
func (id ID) GCCOptions() []string {
	if id.Processor.Vendor == NVIDIA {
		return []string{"-march-map=" + id.Processor.Name}
	}
	words := []string{"-march=" + id.Processor.GCCName()}
	for f, setting := range id.Settings {
		switch setting {
		case On:
			words = append(words, Feature(f).GCCOption()+"on")
		case Off:
			words = append(words, Feature(f).GCCOption()+"off")
		}
	}
	return words
}

// GCCOption returns the option with which GCC sets the feature.
func (f Feature) GCCOption() string {
	return [...]string{SRAMECC: "-msram-ecc=", XNACK: "-mxnack="}[f]
}

// Common returns the one target whose code runs on all the processors, or nil:
// AMD's generic target, or the oldest of NVIDIA's, whose PTX the others can compile.
func Common(all ...*Processor) *Processor {
	common := all[0]
	for _, p := range all[1:] {
		switch {
		case p == common:
		case p.Vendor != common.Vendor:
			return nil
		case p.Vendor == NVIDIA && p.Capability < common.Capability:
			common = p
		case p.Vendor == AMD:
			generic := cmp.Or(p.CoveredBy, p.Name)
			if generic != cmp.Or(common.CoveredBy, common.Name) {
				return nil
			}
			common = Lookup(generic)
		}
	}
	return common
}

// OneForAll says which single target, written after a flag, would serve several
// processors in a release that builds one arch at a time.
func OneForAll(r *release.Profile, flag string, all ...*Processor) string {
	switch common := Common(all...); {
	case common == nil:
		return "no generic target covers them; build the program once for each"
	case common.Vendor == NVIDIA:
		if flag != "--offload=" && !common.KnownTo(r) {
			flag = "-march-map="
		}
		return "the PTX for the oldest runs on them all; write " + flag + common.Name
	case !common.Generic:
		return "code that leaves a feature out runs with it on or off; write " + flag + common.Name
	case common.KnownTo(r):
		return common.Name + " covers them; write " + flag + common.Name
	default:
		return common.Name + " covers them, but " + common.Availability(r) + "; or build the program once for each"
	}
}

// GCCDefaultXNACK returns what GCC's code for p requires with no -mxnack=.
func (p *Processor) GCCDefaultXNACK(r *release.Profile) Setting {
	if slices.Contains(p.Features, XNACK) && !r.HasGCC(release.GCCSetsXNACK) {
		return Off
	}
	return p.GCCDefaults[XNACK]
}

// GCCForcesXNACKOff reports whether a release tells the assembler that xnack is off, whatever was asked for.
func (p *Processor) GCCForcesXNACKOff(r *release.Profile) bool {
	return p.GCCDefaultXNACK(r) == Off && r.HasGCC(release.GCCAssemblesWithDefaultXNACK)
}

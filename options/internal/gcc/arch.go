package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// checkArch refuses an arch that a target lacks, and says what would work.
func (r *resolver) checkArch(a *options.Arg, d *device) {
	named := *a
	if a.Is("-mtune=") {
		named.Name = "-march="
	}
	var fault *diag.Diagnostic
	switch {
	case r.archOf(&named, d.Triple) != nil:
		return
	case a.Is("-march-map="): // each of its values is an option of its own
		fault = r.fail(a, unknownOption, a)
	case a.Value() == "" && !(d.Triple.IsAMDGPU() && r.Release.HasGCC(trait.GCCChecksAMDArchFirst)):
		fault = r.fail(a, "%s", missingValue(a.Name, a.Name))
	default:
		fault = r.fail(a, unknownArgument, a)
	}
	if !r.Hints.Spent() && len(a.Value()) < options.LongestQuote {
		r.noteArch(fault, a, d)
	}
}

func (r *resolver) noteArch(fault *diag.Diagnostic, a *options.Arg, d *device) {
	var listed []*gpu.Processor
	for _, field := range hint.ListFields(a.Value()) {
		if p := idMeant(field, r.Hints).Processor; p != nil {
			listed = append(listed, p)
		}
	}
	id := idMeant(a.Value(), r.Hints)
	switch p := id.Processor; {
	case len(listed) > 1:
		fault.Notef("GCC builds one arch for a target").Notef("%s", gpu.OneForAll(r.Release, a.Name, listed...))
	case p == nil && a.Value() == "native":
		fault.Notef("GCC does not look for the machine's GPU; name it. %s", r.listArchs(d))
	case p == nil:
		fault.Notef("%s", r.listArchs(d))
	case p.Vendor != options.VendorOf(d.Triple):
		fault.Notef("%s gives it to %s, but %s is an %s GPU; write %s", a.Quoted(), d.Triple, p.Name,
			strings.ToUpper(string(p.Vendor)), give(options.GCCTriple(p.Vendor), r.optionsFor(id)...))
		r.noteAvailability(fault, p)
	case id.Settings != gpu.Settings{}:
		fault.Notef("GCC takes features as options of their own; write %s", give(d.Triple, id.GCCOptions()...))
		if r.noteAvailability(fault, p); id.Settings[gpu.XNACK] != gpu.Any && !r.Release.HasGCC(release.GCCSetsXNACK) {
			fault.Notef("%s", xnackNeeds(r.Release))
		}
	case p.KnownTo(r.Release):
		fault.Notef("write %s", give(d.Triple, r.optionsFor(id)...))
	default:
		r.noteAvailability(fault, p)
		r.noteSubstitute(fault, a, p)
	}
}

// optionsFor prefers the plain -march= where the release has the arch.
func (r *resolver) optionsFor(id gpu.ID) []string {
	if id.Processor.Vendor == gpu.NVIDIA && id.Processor.KnownTo(r.Release) {
		return []string{"-march=" + id.Processor.Name}
	}
	return id.GCCOptions()
}

// noteAvailability names the first release that can build for a processor, if this one cannot.
func (r *resolver) noteAvailability(fault *diag.Diagnostic, p *gpu.Processor) {
	switch mapped := p.GCCMapsIn(); {
	case p.KnownTo(r.Release):
	case len(mapped) == 0 || p.GCCBuilds(r.Release) != nil:
		fault.Notef("%s %s", p.Name, p.Availability(r.Release))
	default:
		fault.Notef("-march-map=%s needs %s or later", p.Name, mapped[0].Title())
	}
}

// noteSubstitute names an arch of this release whose code runs on a processor that it lacks.
func (r *resolver) noteSubstitute(fault *diag.Diagnostic, a *options.Arg, p *gpu.Processor) {
	flag := "-march="
	if isLowered(a) {
		flag = "--offload="
	}
	if built := p.GCCBuilds(r.Release); built != nil {
		fault.Notef("write -march-map=%s, which builds the nearest PTX that %s has, for %s", p.Name, r.Release.Title(), built.Name)
	} else if other := p.GCCNearest(r.Release); other != nil {
		fault.Notef("code for %s runs on it; write %s%[1]s", other.Name, flag)
	}
}

func (r *resolver) listArchs(d *device) string {
	var names []string
	for _, p := range gpu.All() {
		if p.KnownTo(r.Release) && p.Vendor == options.VendorOf(d.Triple) {
			names = append(names, p.GCCName())
		}
	}
	return r.Release.Title() + "'s " + string(d.Triple) + " has " + strings.Join(names, " ")
}

// noteMachineOption says whose a -m option is, or which release has it.
func (r *resolver) noteMachineOption(fault *diag.Diagnostic, a *options.Arg, d *device) {
	other := configured[1-slices.Index(configured[:], d.Triple)]
	_, forOther := lookUpMachineOption(a.String(), options.VendorOf(other), r.Release)
	switch {
	case forOther || a.Is(archOptions...):
		fault.Notef("%s gives it to %s, but it is an option of %s; write %s", a.Quoted(), d.Triple, other, give(other, a.String()))
	case a.Is("-mxnack=") && d.Triple.IsAMDGPU():
		fault.Notef("%s", xnackNeeds(r.Release))
	case a.Is("-mxnack", "-mno-xnack") && d.Triple.IsAMDGPU():
		fault.Notef("write -mxnack=on or -mxnack=off")
	default:
		fault.Notef("%s gives it to %s, whose compiler has no such option", a.Quoted(), d.Triple)
	}
}

func xnackNeeds(r *release.Profile) string {
	all := release.GCC.Releases()
	first := all[slices.IndexFunc(all, func(other *release.Profile) bool { return other.HasGCC(release.GCCSetsXNACK) })]
	return "setting xnack needs " + first.Title() + " or later; " + r.Title() + " builds all code with it off, so leave it out"
}

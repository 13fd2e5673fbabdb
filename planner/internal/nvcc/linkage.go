package nvcc

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// Linkage knows that nvlink runs for the archs of the link's line, and only warns of an object that lacks one.
func (Compiler) Linkage(p *planner.Plan) planner.Linkage {
	l := planner.Linkage{Form: "nvcc's fat binaries", Stored: []string{"-rdc=true"}, RelocatableFlag: "-rdc=true"}
	l.Links = slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.LinksDevices })
	l.PicksArchs = l.Links
	for _, g := range nvcc.Of(p.Command).Gencodes {
		if g.Form != virtual && !slices.Contains(l.Asks, g.Built()) {
			l.Asks = append(l.Asks, g.Built())
		}
	}
	// A link turns LTO code into machine code.
	compiled, linked, linkFlags := cmdline.Request(p.Command), options.Request{}, ""
	for _, a := range compiled.Archs {
		if a.Form == options.LTO {
			a.Form, linkFlags = options.MachineCode, "-dlto "
		}
		linked.Add(a)
	}
	l.ArchFlags = compactFlags(p, compiled)
	l.HowToLink = "link with nvcc, or add the object that nvcc -dlink makes, with " + linkFlags + compactFlags(p, linked)
	return l
}

// compactFlags returns a flag for each virtual arch of a request. The codes in each are
// sorted, so that two commands which ask for the same are written the same.
func compactFlags(p *planner.Plan, r options.Request) string {
	place := func(a options.Arch) int {
		return slices.IndexFunc(r.Archs, func(b options.Arch) bool { return b.Virtual() == a.Virtual() })
	}
	sorted := slices.SortedFunc(slices.Values(r.Archs), func(a, b options.Arch) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a.Name(), b.Name()))
	})
	return diag.Shell(cmdline.Flags(options.Request{Archs: sorted}, options.Style{Release: p.Release, Compact: true}).Archs...)
}

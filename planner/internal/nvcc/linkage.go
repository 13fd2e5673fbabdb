package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// Linkage knows that nvlink runs for the archs of the link's line, and only warns of an object that lacks one.
func (Compiler) Linkage(p *planner.Plan) planner.Linkage {
	l := planner.Linkage{Form: "nvcc's fat binaries", Stored: []string{"-rdc=true"}, RelocatableFlag: "-rdc=true"}
	l.Links = slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.LinksDevices })
	l.PicksArchs = l.Links
	codes, linkFlags := slices.Clone(nvcc.Of(p.Command).Gencodes), ""
	for i, g := range codes {
		if g.Form != virtual && !slices.Contains(l.Asks, g.Built()) {
			l.Asks = append(l.Asks, g.Built())
		}
		if g.Form == lto {
			codes[i].Form, linkFlags = machine, "-dlto "
		}
	}
	l.ArchFlags = gencodes(nvcc.Of(p.Command).Gencodes)
	l.HowToLink = "link with nvcc, or add the object that nvcc -dlink makes, with " + linkFlags + gencodes(codes)
	return l
}

// gencodes returns a flag for each virtual arch of some codes.
func gencodes(codes []nvcc.Gencode) string {
	var words []string
	for _, a := range archsOf(codes) {
		var names []string
		for _, g := range a.codes {
			names = append(names, g.Form+"_"+number(g.Code))
		}
		slices.Sort(names)
		list := strings.Join(slices.Compact(names), ",")
		if strings.Contains(list, ",") {
			list = "[" + list + "]"
		}
		words = append(words, "-gencode", "arch="+a.name()+",code="+list)
	}
	return diag.Shell(words...)
}

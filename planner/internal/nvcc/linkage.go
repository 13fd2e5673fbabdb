package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/plan"
)

// Linkage knows that nvlink runs for the archs of the link's line, and only warns of an object that lacks one.
func (Compiler) Linkage(p *plan.Plan) plan.Linkage {
	l := plan.Linkage{Form: "nvcc's fat binaries", Stored: []string{"-rdc=true"}, RelocatableFlag: "-rdc=true"}
	l.Links = slices.ContainsFunc(p.Jobs, func(j *plan.Job) bool { return j.LinksDevices })
	l.PicksArchs = l.Links
	var compile, link []string
	for _, g := range p.Gencodes {
		if g.Form != virtual && !slices.Contains(l.Asks, g.Built()) {
			l.Asks = append(l.Asks, g.Built())
		}
		flag := "-gencode arch=" + virtual + "_" + number(g.Arch) + ",code="
		compile = append(compile, flag+g.Form+"_"+number(g.Code))
		form := g.Form
		if form == lto {
			form, link = machine, addOnce(link, "-dlto")
		}
		link = addOnce(link, flag+form+"_"+number(g.Code))
	}
	l.ArchFlags = strings.Join(compile, " ")
	l.HowToLink = "link with nvcc, or add the object that nvcc -dlink makes, with " + strings.Join(link, " ")
	return l
}

func addOnce(words []string, word string) []string {
	if slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}

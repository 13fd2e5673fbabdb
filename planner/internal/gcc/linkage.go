package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// Linkage knows that the link's line chooses the targets, and that an object
// stores only their options. With no model on that line, the link fails.
func (Compiler) Linkage(p *planner.Plan) planner.Linkage {
	l := planner.Linkage{Form: "GCC's IR", Links: p.Host.Model != 0 && lastStage(p.Command) == link && p.NoDeviceLink == nil}
	l.PicksTargets = l.Links
	for _, r := range rulesOf(p.Command) {
		if len(r.options) > 0 && len(r.targets) > 0 {
			l.Stored = append(l.Stored, r.flag())
		}
	}
	var triples, archs []string
	for _, t := range p.Targets {
		triples = append(triples, string(t.Triple))
		if t.ID.Processor != nil && has(optionsFor(p.Command, t), archOptions...) {
			l.Asks, archs = append(l.Asks, t), append(archs, diag.Shell(flagsFor(p, t.ID).Archs[1:]...))
		} else if isListed(p.Command, t) {
			l.Asks = append(l.Asks, t.WholeTriple())
		}
	}
	l.ArchFlags = strings.Join(append([]string{"-foffload=" + strings.Join(triples, ",")}, archs...), " ")
	var models []string
	for _, a := range modelFlags(p.Command) {
		models = append(models, a.Name)
	}
	l.HowToLink = "link with " + p.Release.Title() + " and " + diag.Shell(models...) + " " + l.ArchFlags
	return l
}

// isListed reports whether a flag, and not the default, chose a target.
func isListed(c *options.Command, t options.Target) bool {
	return slices.ContainsFunc(c.Choices, func(choice options.Choice) bool {
		return choice.Arg != nil && !choice.Remove && slices.Contains(choice.Targets, t)
	})
}

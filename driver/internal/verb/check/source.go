package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A source is an entry that compiles device code.
type source struct {
	model       options.Model
	targets     string // joined by ", ", in alphabetical order
	compiles    int
	relocatable bool
	deviceOnly  bool // no host object comes of it, so it is linked with nothing
	dropped     []drop
	images      []planner.Image

	archFlags, relocatableFlag string
}

func sourceOf(p *planner.Plan) *source {
	s := &source{relocatable: p.Relocatable, deviceOnly: true, images: p.Images}
	var targets []options.Target
	for _, j := range p.Jobs {
		switch {
		case j.Step != planner.Compile:
		case j.Target.Device:
			s.compiles++
			targets = append(targets, j.Target)
		default:
			s.deviceOnly = false
		}
	}
	if s.compiles == 0 && (len(p.Images) == 0 || len(p.Targets) == 0 || !p.HasSource()) {
		return nil
	}
	linkage := p.Compiler.Linkage(p)
	if s.compiles == 0 {
		s.compiles, targets = len(p.Targets), generated(p, linkage)
	}
	// One compile may serve several of the command's targets.
	for _, t := range linkage.Asks {
		if t.Model == targets[len(targets)-1].Model {
			targets = append(targets, t)
		}
	}
	s.describe(p, append(targets, p.EmbedPTX...), linkage)
	return s
}

// generated returns the targets of a command whose devices have no compile of their
// own, since a link generates their code. That link may yet name an arch.
func generated(p *planner.Plan, linkage planner.Linkage) []options.Target {
	targets := slices.Clone(p.Targets)
	for i, t := range targets {
		if !slices.Contains(linkage.Asks, t) {
			targets[i] = t.WholeTriple()
		}
	}
	return targets
}

func (s *source) describe(p *planner.Plan, targets []options.Target, linkage planner.Linkage) {
	byName := map[string]options.Target{}
	for _, t := range targets {
		s.model, byName[nameOf(p, t)] = t.Model, t
	}
	names := slices.Sorted(maps.Keys(byName))
	s.targets = strings.Join(names, ", ")
	for _, name := range names {
		s.noteDrop(p, name, byName[name])
	}
	s.archFlags, s.relocatableFlag = linkage.ArchFlags, linkage.RelocatableFlag
}

// nameOf calls a target compute_80 if it is asked for as PTX and has no other code.
func nameOf(p *planner.Plan, t options.Target) string {
	if p.OnlyPTX(t) {
		return planner.Image{Kind: planner.PTX, Target: t}.String()
	}
	return t.String()
}

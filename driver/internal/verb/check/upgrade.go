package check

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

func countUpgrade(u *report.Upgrade, targets []string) {
	u.Commands++
	for _, name := range targets {
		if !slices.Contains(u.Targets, name) {
			u.Targets = append(u.Targets, name)
		}
	}
}

// A drop is the targets of one source that a release is the first to lack.
type drop struct {
	by      *release.Profile
	targets []string
}

func (s *source) noteDrop(p *planner.Plan, name string, t options.Target) {
	present := p.Release
	if t.ID.Processor == nil || t.ID.Processor.KnownTo(present.Family.Newest()) || !isNamed(p, t) {
		return
	}
	all := present.Family.Releases()
	later := all[slices.Index(all, present)+1:]
	first := slices.IndexFunc(later, func(r *release.Profile) bool { return !t.ID.Processor.KnownTo(r) })
	if first < 0 {
		return
	}
	if i := slices.IndexFunc(s.dropped, func(d drop) bool { return d.by == later[first] }); i >= 0 {
		s.dropped[i].targets = append(s.dropped[i].targets, name)
	} else {
		s.dropped = append(s.dropped, drop{later[first], []string{name}})
	}
}

// isNamed reports whether a target is more than part of a default or of "all", which move with the release.
func isNamed(p *planner.Plan, t options.Target) bool {
	return slices.ContainsFunc(p.Choices, func(c options.Choice) bool {
		return c.Arg != nil && !c.Native && !strings.HasPrefix(c.Written, "all") && slices.Contains(c.Targets, t)
	})
}

package check

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A source is an entry that compiles device code.
type source struct {
	model       options.Model
	targets     string // joined by ", ", in alphabetical order
	compiles    int
	relocatable bool
	deviceOnly  bool   // no host object comes of it, so it is linked with nothing
	linkedLater bool   // its object needs a device link
	object      string // the name of that object, if it is not the entry's output
}

func sourceOf(p *planner.Plan, c *build.Command) *source {
	s := &source{relocatable: p.Relocatable, deviceOnly: true}
	var targets []string
	for _, j := range p.Jobs {
		switch {
		case j.Step != planner.Compile:
		case j.Target.Device:
			s.compiles++
			s.model = j.Target.Model
			targets = append(targets, j.Target.String())
		default:
			s.deviceOnly = false
		}
	}
	if s.compiles == 0 {
		return nil
	}
	slices.Sort(targets)
	s.targets = strings.Join(slices.Compact(targets), ", ")
	s.linkedLater = p.NoDeviceLink == "" && slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.NeedsLink })
	if last := p.Jobs[len(p.Jobs)-1]; s.linkedLater && len(last.Outputs) > 0 && last.Outputs[0].Name != c.Output {
		s.object = last.Outputs[0].Name
	}
	return s
}

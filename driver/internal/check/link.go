package check

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// A link is an entry that links objects.
type link struct {
	file         build.File
	output       string
	inputs       []string // the paths of its objects and libraries
	linksDevices bool     // it has a device link for the relocatable code in them
}

func linkOf(p *planner.Plan, c *build.Command, forGPU bool) *link {
	if len(p.Jobs) == 0 || p.Jobs[len(p.Jobs)-1].Step != planner.Link {
		return nil
	}
	l := &link{file: c.File, output: c.Path(c.Output)}
	// Without -fgpu-rdc, a device link serves the sources of this command alone.
	l.linksDevices = p.Globals.Has("-r") || slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool {
		return j.LinksDevices && j.Step == planner.Link && (p.Relocatable || !j.Target.Device)
	})
	for _, in := range p.Inputs {
		if in.Type == options.Object && in.Arg.IsInput() {
			l.inputs = append(l.inputs, c.Path(in.Arg.Value()))
		}
	}
	return l
}

// objectsOf returns the inputs of a link, and the members of its libraries.
func (t *tally) objectsOf(l *link) []string {
	objects := slices.Clone(l.inputs)
	for _, in := range label.Distinct(l.inputs) {
		objects = append(objects, t.archives[in]...)
	}
	return objects
}

// checkLinks finds the links that take relocatable device code and do not link it.
func (t *tally) checkLinks() {
	for _, l := range t.links {
		if l.linksDevices {
			continue
		}
		var models options.Model
		for _, object := range t.objectsOf(l) {
			if s := t.objects[object]; s != nil {
				models |= s.model
			}
		}
		if models == 0 {
			continue
		}
		fix := "add --offload-link"
		if models&options.HIP != 0 {
			fix = "add --hip-link -fgpu-rdc, and the --offload-arch flags of the compiles"
		}
		t.find(diag.RDCMismatch, fmt.Sprintf("a link takes relocatable %s device code, but plans no device link", label.Model(models)), []string{fix}, l.file)
	}
}

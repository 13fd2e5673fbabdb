package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	clangopt "github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// The forms of relocatable code. Neither driver finds that of the other.
const (
	bundles  = "the legacy offload driver's bundles"
	packages = "the new offload driver's packages"
)

// Linkage knows that the linker wrapper builds what it finds, and the legacy driver what it is told.
func (Compiler) Linkage(p *planner.Plan) planner.Linkage {
	l := planner.Linkage{Form: bundles, Asks: p.Targets, ArchFlags: targetFlags(p), RelocatableFlag: "-fgpu-rdc"}
	wraps := slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.LinksDevices && !j.Target.Device })
	// Without -fgpu-rdc, a device link serves the sources of this command alone.
	l.PicksArchs = !wraps && p.Relocatable && slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.LinksDevices })
	l.Links = wraps || l.PicksArchs

	flags := []string{"--hip-link", "-fgpu-rdc", l.ArchFlags}
	if wraps || !l.PicksArchs && (clangopt.Of(p.Command).NewDriver || p.Host.Model&options.HIP == 0) {
		l.Form, flags = packages, []string{"--offload-link"}
	}
	if driver := p.Globals.Last("--offload-new-driver", "--no-offload-new-driver"); driver != nil {
		flags = append(flags, driver.Name)
	}
	l.HowToLink = "link with " + p.Release.Title() + " and " + strings.Join(flags, " ")
	return l
}

func targetFlags(p *planner.Plan) string {
	var ids []gpu.ID
	var flags []string
	for _, t := range p.Targets {
		if t.ID.Processor != nil {
			ids = append(ids, t.ID)
		} else {
			flags = append(flags, "--offload-targets="+string(t.Triple))
		}
	}
	return strings.TrimSpace(strings.Join(append(flags, archFlags(p, ids)), " "))
}

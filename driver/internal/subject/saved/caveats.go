package saved

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// Caveats are what runs-on needs to know beside the images, and only the command could tell.
type Caveats struct {
	CUDA           gpu.CUDAVersion `json:"cuda,omitempty"`
	NoDeviceLink   string          `json:"noDeviceLink,omitempty"`
	Assumes        []string        `json:"assumes,omitempty"`
	Undecided      []string        `json:"undecided,omitempty"`
	UnknownTargets bool            `json:"unknownTargets,omitempty"`
}

func caveatsOf(p *planner.Plan, diagnostics []diag.Diagnostic) Caveats {
	c := Caveats{CUDA: p.CUDA, Assumes: p.Assumes, Undecided: load.Undecided(p), UnknownTargets: load.UnknownTargets(p) != ""}
	if doubt := build.DoubtOfTyped(&compilers.Result{Plan: p, Diagnostics: diagnostics}); doubt != "" && len(c.Undecided) == 0 {
		c.Undecided, c.UnknownTargets = []string{doubt}, true
	}
	if p.NoDeviceLink != nil {
		c.NoDeviceLink = p.NoDeviceLink.Why
	}
	return c
}

// caveats returns those of the document. An older offdrv wrote none, so the plainest signs of them count too.
func (d *Document) caveats() Caveats {
	c := d.Caveats
	switch {
	case c.Undecided != nil:
	case d.Images == nil:
		c.Undecided, c.UnknownTargets = []string{"an older offdrv saved this plan without its images; save it again"}, true
	case d.Approximates != "" && slices.ContainsFunc(d.Diagnostics, func(x Diagnostic) bool { return x.Code == diag.DefaultArch }):
		c.Undecided, c.UnknownTargets = []string{"the command names no arch, and hipcc then builds for the GPUs of its machine"}, true
	case d.linksObjects():
		c.Undecided = []string{"the link takes objects or libraries, which planning does not open"}
	}
	return c
}

func (d *Document) linksObjects() bool {
	made := map[string]bool{}
	for _, j := range d.Jobs {
		isForeign := func(name string) bool {
			return !made[name] && slices.Contains([]string{".o", ".a", ".so"}, path.Ext(name))
		}
		if j.Step == string(planner.Link) && slices.ContainsFunc(j.Inputs, isForeign) {
			return true
		}
		for _, name := range j.Outputs {
			made[name] = true
		}
	}
	return false
}

func (c Caveats) restore(p *planner.Plan) {
	p.CUDA, p.Assumes, p.Undecided, p.UnknownTargets = c.CUDA, c.Assumes, c.Undecided, c.UnknownTargets
	if c.NoDeviceLink != "" {
		p.NoDeviceLink = &planner.Fault{Why: c.NoDeviceLink, Fix: "plan the command itself to see the fix"}
	}
}

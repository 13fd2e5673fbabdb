package saved

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Caveats are what runs-on needs to know beside the images, and only the command could tell.
type Caveats struct {
	CUDA           gpu.CUDAVersion `json:"cuda,omitempty"`
	NoDeviceLink   string          `json:"noDeviceLink,omitempty"`
	Assumes        []string        `json:"assumes,omitempty"`
	Undecided      []string        `json:"undecided,omitempty"`
	UnknownTargets bool            `json:"unknownTargets,omitempty"`
}

func caveatsOf(p *planner.Plan) Caveats {
	c := Caveats{CUDA: p.CUDA, Assumes: p.Assumes, Undecided: load.Undecided(p), UnknownTargets: load.UnknownTargets(p) != ""}
	if p.NoDeviceLink != nil {
		c.NoDeviceLink = p.NoDeviceLink.Why
	}
	return c
}

// caveats returns those of the document. An older offdrv wrote none, and no toolchain; where its plan shows
// a sign that there were some, the answer is left open.
func (d *Document) caveats() Caveats {
	if d.Toolchain != nil {
		return d.Caveats
	}
	isSign := func(x Diagnostic) bool {
		return x.Code == diag.DefaultArch || x.Code == diag.LinkFails || x.Code == diag.Dropped
	}
	made := map[string]bool{}
	takesObjects := false
	for _, j := range d.Jobs {
		for _, name := range j.Inputs {
			takesObjects = takesObjects || j.Step == string(planner.Link) && !made[name]
		}
		for _, name := range j.Outputs {
			made[name] = true
		}
	}
	if takesObjects || d.Images == nil || slices.ContainsFunc(d.Diagnostics, isSign) {
		return Caveats{Undecided: []string{"an older offdrv saved this plan, without all that decides the answer; save it again"}, UnknownTargets: true}
	}
	return Caveats{}
}

func (c Caveats) restore(p *planner.Plan) {
	p.CUDA, p.Assumes, p.Undecided, p.UnknownTargets = c.CUDA, c.Assumes, c.Undecided, c.UnknownTargets
	if c.NoDeviceLink != "" {
		p.NoDeviceLink = &planner.Fault{Why: c.NoDeviceLink, Fix: "plan the command itself to see the fix"}
	}
}

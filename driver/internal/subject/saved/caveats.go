package saved

import (
	"github.com/offdrv/offdrv/driver/internal/load"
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

func (c Caveats) restore(p *planner.Plan) {
	p.CUDA, p.Assumes, p.Undecided, p.UnknownTargets = c.CUDA, c.Assumes, c.Undecided, c.UnknownTargets
	if c.NoDeviceLink != "" {
		p.NoDeviceLink = &planner.Fault{Why: c.NoDeviceLink, Fix: "plan the command itself to see the fix"}
	}
}

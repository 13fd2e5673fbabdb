package load

import (
	"slices"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Verdict is what one GPU would load.
type Verdict struct {
	Code
	GPU   gpu.ID
	Modes []Mode // one for each setting of the features that matter
}

// A Mode is the choices of a GPU in one setting of its features.
type Mode struct {
	ID      gpu.ID
	Chosen  []planner.Image // each once
	Lacking []Set           // the sets that it needs, and finds no image in
}

// Judge chooses a GPU's image from each set. Where the ID leaves out a feature
// that an image sets, it chooses for both settings.
func (c Code) Judge(device gpu.ID) Verdict {
	v := Verdict{Code: c, GPU: device}
	own := slices.DeleteFunc(ImagesOf(c.Sets), func(i planner.Image) bool { return !isFor(i, device.Processor) })
	if device.Settings[gpu.XNACK] == gpu.Any && slices.ContainsFunc(own, func(i planner.Image) bool { return i.DefaultXNACK }) {
		device.Settings[gpu.XNACK] = gpu.Off
	}
	for _, mode := range modes(device) {
		for f := range mode.Settings {
			if !slices.ContainsFunc(own, func(i planner.Image) bool { return i.Target.ID.Settings[f] != gpu.Any }) {
				mode.Settings[f] = device.Settings[f]
			}
		}
		if !slices.ContainsFunc(v.Modes, func(m Mode) bool { return m.ID == mode }) {
			v.Modes = append(v.Modes, c.choose(c.Sets, mode))
		}
	}
	return v
}

func (c Code) choose(sets []Set, id gpu.ID) Mode {
	m := Mode{ID: id}
	for _, s := range sets {
		if chosen, ok := c.Best(s.Images, id); ok {
			m.Chosen = append(m.Chosen, chosen)
		} else {
			m.Lacking = append(m.Lacking, s)
		}
	}
	// All the linked sets of a file have the same relocatable code.
	isLinked := func(s Set) bool { return s.relinks != nil }
	if i := slices.IndexFunc(m.Lacking, isLinked); i >= 0 {
		again := c.choose(*m.Lacking[i].relinks, id)
		if len(again.Lacking) == 0 && len(again.Chosen) > 0 {
			m.Chosen, m.Lacking = append(m.Chosen, again.Chosen...), slices.DeleteFunc(m.Lacking, isLinked)
		}
	}
	m.Chosen = spell.Distinct(m.Chosen)
	return m
}

// Outcome sums the verdict up. One missing image settles it, whatever was not read.
func (v Verdict) Outcome() report.Outcome {
	obstacle, _ := v.Obstacle()
	loadsNothing := slices.ContainsFunc(v.Modes, func(m Mode) bool { return len(m.Lacking) > 0 && len(m.Chosen) == 0 })
	switch lacks := len(v.Unserved()) > 0; {
	case obstacle != "", v.IsEmpty(), loadsNothing, lacks && v.Plan != nil:
		return report.Fails
	case lacks:
		return report.Partly
	case len(v.Unread) > 0:
		return report.Undecided
	}
	return report.Runs
}

// Unserved returns the modes in which the GPU lacks an image.
func (v Verdict) Unserved() []gpu.ID {
	var modes []gpu.ID
	for _, m := range v.Modes {
		if len(m.Lacking) > 0 {
			modes = append(modes, m.ID)
		}
	}
	return modes
}

// Chosen returns the images that the GPU loads, in any mode.
func (v Verdict) Chosen() []planner.Image {
	var chosen []planner.Image
	for _, m := range v.Modes {
		chosen = append(chosen, m.Chosen...)
	}
	return spell.Distinct(chosen)
}

// Rejected returns the images of the sets that lack one for the GPU.
func (v Verdict) Rejected() []planner.Image {
	var sets []Set
	for _, m := range v.Modes {
		sets = append(sets, m.Lacking...)
	}
	return ImagesOf(sets)
}

// Served returns the GPUs that find every image that they need, with their features
// where those matter, and then the others that find any.
func (c Code) Served() (all, inPart []gpu.ID) {
	if len(c.Sets) == 0 {
		return nil, nil
	}
	for _, p := range gpu.All() {
		if !p.IsHardware() {
			continue
		}
		v := c.Judge(gpu.ID{Processor: p})
		if len(v.Unserved()) == 0 {
			all = append(all, v.GPU)
			continue
		}
		for _, m := range v.Modes {
			if len(m.Lacking) == 0 {
				all = append(all, m.ID)
			} else if len(m.Chosen) > 0 {
				inPart = append(inPart, m.ID)
			}
		}
	}
	return all, inPart
}

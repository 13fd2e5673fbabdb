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
	// LeftOut says that a device link for this GPU did not find code in some of the sets in Lacking.
	LeftOut bool
	// Containers counts all of them, and Optional those that a library has only for other GPUs.
	Containers, Optional int

	formats []Format // of the chosen images
}

// A choice is the image that a GPU takes from a set.
type choice struct {
	set        Set
	index      int
	capability int // the GPU's
}

func (c choice) image() planner.Image { return c.set.Images[c.index] }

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
			v.Modes = append(v.Modes, c.mode(mode))
		}
	}
	return v
}

func (c Code) choose(sets []Set, id gpu.ID) (loaded []choice, lacking []Set) {
	for _, s := range sets {
		if i := c.best(s.Images, id); i >= 0 {
			loaded = append(loaded, choice{s, i, id.Processor.Capability})
		} else {
			lacking = append(lacking, s)
		}
	}
	return loaded, lacking
}

func (c Code) mode(id gpu.ID) Mode {
	m := Mode{ID: id, Containers: countSources(c.Sets)}
	loaded, lacking := c.choose(c.Sets, id)
	if len(c.relocatable) > 0 {
		loaded, lacking = c.followLink(&m, loaded, lacking)
	}
	for _, s := range lacking {
		if !s.relocatable && c.library.isOptional(s, loaded) {
			m.Optional += len(s.Sources)
		} else {
			m.Lacking = append(m.Lacking, s)
		}
	}
	asCode := slices.DeleteFunc(slices.Clone(loaded), func(l choice) bool { return NeedsJIT(l.image()) })
	for _, l := range loaded {
		// A GPU that has kernels of its own does not compile the PTX that stands beside another's.
		if NeedsJIT(l.image()) && c.library.choosesByGPU() && c.library.isOptional(l.set, asCode) {
			m.Optional += len(l.set.Sources)
			continue
		}
		m.Chosen = append(m.Chosen, l.image())
		if l.set.formats != nil {
			m.formats = append(m.formats, l.set.formats[l.index])
		}
	}
	m.Chosen, m.formats = spell.Distinct(m.Chosen), spell.Distinct(m.formats)
	return m
}

// Outcome sums the verdict up. One missing image settles it, whatever was not read.
func (v Verdict) Outcome() report.Outcome {
	loadsNothing := slices.ContainsFunc(v.Modes, func(m Mode) bool { return len(m.Lacking) > 0 && len(m.Chosen) == 0 })
	switch lacks := len(v.Unserved()) > 0; {
	case v.Fault != nil, v.IsEmpty(), loadsNothing, lacks && v.Plan != nil, v.DriverFault() != nil:
		return report.Fails
	case lacks:
		return report.Partly
	case len(v.Unread) > 0, v.Doubt() != "":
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

// Rejected returns the images of the sets that lack one for the GPU, in any mode.
func (v Verdict) Rejected() (images []planner.Image) {
	for _, m := range v.Modes {
		images = append(images, v.RejectedIn(m)...)
	}
	return spell.Distinct(images)
}

// RejectedIn is [Verdict.Rejected] for one mode.
func (v Verdict) RejectedIn(m Mode) []planner.Image {
	if slices.ContainsFunc(m.Lacking, isLinked) {
		return ImagesOf(slices.Concat(m.Lacking, v.relocatable))
	}
	return ImagesOf(m.Lacking)
}

// Served returns the GPUs that find every image that they need, with their features
// where those matter, and then the others that find any.
func (c Code) Served() (all, inPart []gpu.ID) {
	if len(c.Sets) == 0 || c.Fault != nil {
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

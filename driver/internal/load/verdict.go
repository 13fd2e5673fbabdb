package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// An Outcome is a verdict in a word.
type Outcome uint8

// The outcomes.
const (
	Runs       Outcome = iota
	DoesNotRun         // the GPU lacks an image, or the images will never be usable
	HostOnly           // there is no code for any GPU
	Unread             // no verdict: what was read is served, and more was not read
)

// A Verdict is what one GPU would load.
type Verdict struct {
	GPU   gpu.ID
	code  Code
	loads []load // one for each setting of the features that matter
}

// A load is the choices of a GPU in one mode.
type load struct {
	mode     gpu.ID
	chosen   []planner.Image // each once
	unserved []set
}

// Judge chooses a GPU's image from each set. Where the ID leaves out a feature
// that an image sets, it chooses for both settings.
func (c Code) Judge(device gpu.ID) Verdict {
	v, images := Verdict{GPU: device, code: c}, imagesOf(c.sets)
	if device.Settings[gpu.XNACK] == gpu.Any && slices.ContainsFunc(images, func(i planner.Image) bool { return i.DefaultXNACK && isFor(i, device.Processor) }) {
		device.Settings[gpu.XNACK] = gpu.Off
	}
	for _, mode := range modes(device) {
		for f := range mode.Settings {
			if !slices.ContainsFunc(images, func(i planner.Image) bool { return isFor(i, device.Processor) && i.Target.ID.Settings[f] != gpu.Any }) {
				mode.Settings[f] = device.Settings[f]
			}
		}
		if !slices.ContainsFunc(v.loads, func(l load) bool { return l.mode == mode }) {
			v.loads = append(v.loads, c.load(c.sets, mode))
		}
	}
	return v
}

func (c Code) load(sets []set, mode gpu.ID) load {
	l, relinked := load{mode: mode}, map[*[]set]bool{}
	for _, s := range sets {
		chosen, ok := c.best(s.images, mode)
		if _, tried := relinked[s.relinks]; ok {
			l.chosen = append(l.chosen, chosen)
		} else if s.relinks != nil && !tried {
			parts := c.load(*s.relinks, mode)
			if relinked[s.relinks] = len(parts.unserved) == 0 && len(parts.chosen) > 0; relinked[s.relinks] {
				l.chosen = append(l.chosen, parts.chosen...)
			}
		}
		if !ok && !relinked[s.relinks] {
			l.unserved = append(l.unserved, s)
		}
	}
	l.chosen = spell.Distinct(l.chosen)
	return l
}

// unserved returns the modes in which the GPU lacks an image.
func (v Verdict) unserved() []gpu.ID {
	var modes []gpu.ID
	for _, l := range v.loads {
		if len(l.unserved) > 0 {
			modes = append(modes, l.mode)
		}
	}
	return modes
}

// obstacle says why no GPU will ever get a plan's images and what to change, or returns "".
func (c Code) obstacle() (why, fix string) {
	if c.plan != nil && len(c.sets) > 0 {
		why, fix, _ = strings.Cut(cmp.Or(c.plan.ToolFails, c.plan.NoDeviceLink), "; ")
	}
	return why, fix
}

// Outcome sums the verdict up. One missing image settles it, whatever was not read.
func (v Verdict) Outcome() Outcome {
	switch obstacle, _ := v.code.obstacle(); {
	case obstacle != "" || len(v.unserved()) > 0:
		return DoesNotRun
	case len(v.code.unread) > 0:
		return Unread
	case len(v.code.sets) == 0:
		return HostOnly
	}
	return Runs
}

// An Answer is a verdict in single lines that name no source, so that the equal
// answers of a build's commands are ==.
type Answer struct {
	GPU     gpu.ID
	Outcome Outcome
	Cause   string // what it loads or lacks, or what was not read
	Fix     string // if it does not run
}

// Answer returns the verdict as a plain value.
func (v Verdict) Answer() Answer {
	a := Answer{GPU: v.GPU, Outcome: v.Outcome()}
	switch a.Outcome {
	case Runs:
		var chosen []planner.Image
		for _, l := range v.loads {
			chosen = append(chosen, l.chosen...)
		}
		a.Cause = "it loads " + join(chosen, " or ")
	case DoesNotRun:
		a.Cause, a.Fix = v.complaint(), v.fix()
	case HostOnly:
		a.Cause = v.code.nothing()
	case Unread:
		a.Cause = v.code.unread[0]
	}
	return a
}

func (v Verdict) complaint() string {
	if obstacle, _ := v.code.obstacle(); obstacle != "" {
		return obstacle
	}
	lacking := v.unserved()
	if len(lacking) == len(v.loads) {
		lacking = []gpu.ID{v.GPU}
	}
	return fmt.Sprintf("%s finds no image in code built for %s", join(lacking, " or "), join(v.unfit(), ", "))
}

// unfit returns the images of the sets that lack one for the GPU.
func (v Verdict) unfit() []planner.Image {
	var sets []set
	for _, l := range v.loads {
		sets = append(sets, l.unserved...)
	}
	return imagesOf(sets)
}

func (c Code) nothing() string {
	if c.plan == nil {
		return "it holds no code for a GPU"
	}
	return "the command compiles no code for a GPU"
}

// served returns the GPUs that find an image in every set, with their features
// where those matter, and then the others that find any.
func (c Code) served() (all, inPart []gpu.ID) {
	for _, p := range gpu.All() {
		if !p.IsHardware() {
			continue
		}
		v := c.Judge(gpu.ID{Processor: p})
		if len(v.unserved()) == 0 {
			all = append(all, v.GPU)
			continue
		}
		for _, l := range v.loads {
			if len(l.unserved) == 0 {
				all = append(all, l.mode)
			} else if len(l.chosen) > 0 {
				inPart = append(inPart, l.mode)
			}
		}
	}
	return all, inPart
}

func join[T fmt.Stringer](list []T, separator string) string {
	return strings.Join(spell.Distinct(spell.Names(list)), separator)
}

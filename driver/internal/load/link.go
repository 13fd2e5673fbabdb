package load

import (
	"slices"
	"strconv"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// followLink corrects the choices of a file that keeps its relocatable code beside the result of
// the device link. nvlink only warns of an object that has nothing for an arch, and leaves it out.
func (c Code) followLink(m *Mode, loaded []choice, lacking []Set) ([]choice, []Set) {
	if slices.ContainsFunc(lacking, isLinked) {
		return c.relink(m.ID, loaded, lacking)
	}
	var archs []gpu.ID
	for _, l := range loaded {
		if l.set.linked {
			archs = append(archs, l.image().Target.ID)
		}
	}
	archs = spell.Distinct(archs)
	leftOut := slices.DeleteFunc(slices.Clone(c.relocatable), func(s Set) bool {
		return slices.ContainsFunc(archs, func(arch gpu.ID) bool { return c.linkTakes(s.Images, arch) })
	})
	taken, _ := c.choose(c.relocatable, m.ID)
	leftOut = slices.DeleteFunc(leftOut, func(s Set) bool {
		// A source that the GPU could load was left out by a link for the wrong arch.
		isOptional := c.best(s.Images, m.ID) < 0 && c.library.isOptional(s, taken)
		if isOptional {
			m.Optional += len(s.Sources)
		}
		return isOptional
	})
	m.Containers = countSources(slices.DeleteFunc(c.allSets(), isLinked))
	if len(leftOut) == 0 {
		return loaded, lacking
	}
	m.LeftOut = true
	if len(leftOut) == len(c.relocatable) {
		loaded = slices.DeleteFunc(loaded, func(l choice) bool { return l.set.linked })
	}
	return loaded, append(lacking, leftOut...)
}

// relink is for a GPU that no linked image fits. The driver then links again, if each object has
// machine code or PTX for it. offdrv does not count on that for an object that the link never took.
func (c Code) relink(id gpu.ID, loaded []choice, lacking []Set) ([]choice, []Set) {
	again, missing := c.choose(c.relocatable, id)
	linked := ImagesOf(slices.DeleteFunc(slices.Clone(c.Sets), func(s Set) bool { return !s.linked }))
	if len(missing) > 0 || slices.ContainsFunc(again, func(l choice) bool {
		wasTaken := slices.ContainsFunc(linked, func(i planner.Image) bool { return c.linkTakes(l.set.Images, i.Target.ID) })
		return !wasTaken || l.image().Kind == planner.LTO
	}) {
		return loaded, lacking
	}
	return append(loaded, again...), slices.DeleteFunc(lacking, isLinked)
}

func isLinked(s Set) bool { return s.linked }

// linkTakes reports whether nvlink finds code for an arch among an object's images. It
// chooses as a GPU would, compiles PTX and LTO IR, and never puts sm_90a into sm_90.
func (c Code) linkTakes(images []planner.Image, arch gpu.ID) bool {
	return arch.Processor != nil && slices.ContainsFunc(images, func(i planner.Image) bool {
		if i.Kind == planner.LTO {
			i.Kind = planner.PTX
		}
		r, _ := c.fitProcessor(i, arch)
		return r > unfit && i.Target.ID.Processor != nil && !(i.Target.ID.Processor.Variant == gpu.ExactVariant && arch.Processor.Variant != gpu.ExactVariant)
	})
}

// OfDeviceLink returns the code that nvcc's link will make of some objects, so that a build is judged as its result will be.
func OfDeviceLink(link *planner.Plan, objects [][]planner.Image) Code {
	f := File{Toolkit: Toolkit{Version: link.Toolkit()}}
	for _, j := range link.Jobs {
		if j.Step == planner.Link && j.Target.Device && j.Target.ID.Processor != nil {
			f.Linked = append(f.Linked, Image{Image: planner.Image{Kind: planner.Code, Target: j.Target}})
		}
	}
	for n, images := range objects {
		for _, image := range images {
			image.Source = strconv.Itoa(n)
			f.Relocatable = append(f.Relocatable, Image{Image: image})
		}
	}
	if len(f.Linked) == 0 {
		f.Images, f.Relocatable = f.Relocatable, nil
	}
	return OfFile(f)
}

package fleet

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Images returns the images that a request builds.
func Images(r options.Request) []planner.Image {
	kinds := [...]planner.ImageKind{options.MachineCode: planner.Code, options.PTX: planner.PTX, options.LTO: planner.LTO}
	var images []planner.Image
	for _, a := range r.Archs {
		image := planner.Image{Kind: kinds[a.Form], Target: options.DeviceFor(a.ID)}
		if image.Target.Model = options.CUDA; a.Vendor() == gpu.AMD {
			image.Target.Model = options.HIP
		}
		if a.ID.Processor.SPIRV {
			image.Kind = planner.SPIRV
		}
		if !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}

// ArchOf returns the arch that asks for an image. It reports false if the image is for no known GPU.
func ArchOf(i planner.Image) (options.Arch, bool) {
	a := options.Arch{ID: i.Target.ID}
	switch {
	case i.Kind == planner.PTX:
		a.Form = options.PTX
	case i.Kind == planner.LTO:
		a.Form = options.LTO
	case a.ID.Processor == nil && i.Target.Triple.IsAMDSPIRV():
		a.ID.Processor = gpu.Lookup("amdgcnspirv")
	}
	return a, a.ID.Processor != nil
}

// Loads returns the arch of a request that a GPU would load. That can depend on the toolkit, if the user named one.
func (t Toolchain) Loads(r options.Request, device gpu.ID) (options.Arch, bool) {
	toolkit := t.CUDA
	if t.isCandidate {
		toolkit = 0
	}
	image, ok := load.LoadsFrom(toolkit, Images(r), device)
	if !ok {
		return options.Arch{}, false
	}
	return ArchOf(image)
}

// Serves reports whether a GPU can load an arch.
func (t Toolchain) Serves(a options.Arch, device gpu.ID) bool {
	_, ok := t.Loads(options.Request{Archs: []options.Arch{a}}, device)
	return ok
}

// plainArchs returns one form of every arch that the toolchain builds, and that is not
// restricted to one GPU or family. Only such code can be shared, or serve later GPUs.
func (t Toolchain) plainArchs(vendor gpu.Vendor, form options.Form) (r options.Request) {
	for _, p := range gpu.All() {
		if p.Vendor == vendor && p.Variant == gpu.Baseline && !p.SPIRV && t.Lacks(p) == "" {
			r.Archs = append(r.Archs, options.Arch{ID: gpu.ID{Processor: p}, Form: form})
		}
	}
	return r
}

// Best returns the best code of one form that the toolchain can build for a GPU.
func (t Toolchain) Best(device gpu.ID, form options.Form) (options.Arch, bool) {
	if own := (options.Arch{ID: gpu.ID{Processor: device.Processor}, Form: form}); t.Lacks(device.Processor) == "" {
		return own, true
	}
	return t.Loads(t.plainArchs(device.Processor.Vendor, form), device)
}

// Smallest returns the fewest machine code that serves some GPUs of one vendor, and the GPUs
// that the toolchain cannot serve. Of two archs that serve the same GPUs it takes the later or more specific.
func (t Toolchain) Smallest(devices []gpu.ID) (r options.Request, unserved []gpu.ID) {
	// The code of the oldest GPU also serves the later ones of its generation, so that GPU goes first.
	waiting := slices.SortedStableFunc(slices.Values(devices), func(a, b gpu.ID) int { return Compare(options.Arch{ID: a}, options.Arch{ID: b}) })
	for len(waiting) > 0 {
		first := waiting[0]
		chosen, ok := t.Best(first, options.MachineCode)
		if !ok {
			unserved, waiting = append(unserved, first), waiting[1:]
			continue
		}
		count := t.count(chosen, waiting)
		for _, other := range slices.Backward(t.plainArchs(chosen.Vendor(), options.MachineCode).Archs) {
			if t.Serves(other, first) && t.count(other, waiting) > count {
				chosen, count = other, t.count(other, waiting)
			}
		}
		r.Add(chosen)
		waiting = slices.DeleteFunc(waiting[1:], func(id gpu.ID) bool { return t.Serves(chosen, id) })
	}
	return r, unserved
}

// count returns how many of some GPUs can load an arch.
func (t Toolchain) count(a options.Arch, devices []gpu.ID) (n int) {
	for _, device := range devices {
		if t.Serves(a, device) {
			n++
		}
	}
	return n
}

// Compare orders archs as the GPU table does, and PTX after the machine code of the same GPU.
func Compare(a, b options.Arch) int {
	all := gpu.All()
	return cmp.Or(cmp.Compare(slices.Index(all, a.ID.Processor), slices.Index(all, b.ID.Processor)), cmp.Compare(a.Form, b.Form))
}

// Sorted returns a request in the order of [Compare].
func Sorted(r options.Request) options.Request {
	r.Archs = slices.SortedStableFunc(slices.Values(r.Archs), Compare)
	return r
}

package runson

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
)

// A Verdict is what one GPU would load.
type Verdict struct {
	GPU    gpu.ID
	images []Image
	loads  []load // one for each setting of the features that matter
}

// A load is the choice of a GPU in one mode.
type load struct {
	mode  gpu.ID
	image *Image // nil if none fits
}

// Judge chooses a GPU's image. Where the ID leaves out a feature that an image
// sets, it chooses for both settings.
func Judge(images []Image, device gpu.ID) Verdict {
	v := Verdict{GPU: device, images: images}
	for _, mode := range device.Modes() {
		for f := range mode.Settings {
			if !slices.ContainsFunc(images, func(i Image) bool { return isFor(i, device.Processor) && i.ID.Settings[f] != gpu.Any }) {
				mode.Settings[f] = device.Settings[f]
			}
		}
		if !slices.ContainsFunc(v.loads, func(l load) bool { return l.mode == mode }) {
			v.loads = append(v.loads, load{mode, best(images, mode)})
		}
	}
	return v
}

// Runs reports whether the GPU finds an image however it is set up.
func (v Verdict) Runs() bool { return len(v.unserved()) == 0 }

func (v Verdict) unserved() []gpu.ID {
	var modes []gpu.ID
	for _, l := range v.loads {
		if l.image == nil {
			modes = append(modes, l.mode)
		}
	}
	return modes
}

// isFor reports whether an AMD image is for a processor, whatever its features.
func isFor(i Image, p *gpu.Processor) bool {
	return i.ID.Processor != nil && (i.ID.Processor == p || i.ID.Processor.Name == p.CoveredBy)
}

func best(images []Image, mode gpu.ID) *Image {
	var chosen *Image
	top := unfit
	for i := range images {
		if rank, _ := fit(images[i], mode); rank > top {
			chosen, top = &images[i], rank
		}
	}
	return chosen
}

// A rank orders the images that a GPU can load; it prefers the highest.
type rank int

// The kinds of image. Each leaves room to order the images within it.
const (
	unfit rank = iota * 10_000
	compiledAtLoad
	genericCode
	machineCode
)

// fit says how well an image suits a GPU in one mode, and why.
func fit(i Image, mode gpu.ID) (rank, string) {
	switch p, amd := i.ID.Processor, mode.Processor.Vendor == gpu.AMD; {
	case amd && (i.Triple.IsAMDSPIRV() || p != nil && p.SPIRV):
		return compiledAtLoad, "it is SPIR-V, which ROCm compiles at load time"
	case p == nil:
		return unfit, "it is not code for an AMD or NVIDIA processor"
	case p.Vendor != mode.Processor.Vendor:
		return unfit, "it is for another vendor's GPUs"
	case amd:
		return fitAMD(i, mode)
	}
	return fitNVIDIA(i, mode.Processor)
}

func fitAMD(i Image, mode gpu.ID) (rank, string) {
	switch p := i.ID.Processor; {
	case !isFor(i, mode.Processor) && p.Generic:
		return unfit, "it does not cover " + mode.Processor.Name
	case !isFor(i, mode.Processor):
		return unfit, "it is for another processor"
	}
	var set rank
	for f, setting := range i.ID.Settings {
		switch setting {
		case gpu.Any:
		case mode.Settings[f]:
			set++
		default:
			return unfit, "it needs " + gpu.Feature(f).String() + string(setting)
		}
	}
	switch {
	case i.ID.Processor.Generic:
		return genericCode + set, "it is generic code that covers " + mode.Processor.Name
	case set > 0:
		return machineCode + set, "the processor and the features match"
	case len(mode.Processor.Features) > 0:
		return machineCode, "the processor matches, and the image runs with any features"
	}
	return machineCode, "the processor matches"
}

func fitNVIDIA(i Image, device *gpu.Processor) (rank, string) {
	p := i.ID.Processor
	major := p.Capability / 10
	// Of one capability, the more specific variant is the better code.
	order := rank(p.Capability)*10 + rank(p.Variant)
	switch {
	case p.Capability > device.Capability:
		return unfit, "it is for a later GPU"
	case p.Variant == gpu.ExactVariant && p.Capability != device.Capability:
		return unfit, fmt.Sprintf("it runs on compute capability %d.%d only", major, p.Capability%10)
	case p.Variant == gpu.FamilyVariant && major != device.Capability/10:
		return unfit, fmt.Sprintf("it runs within the %d.x family only", major)
	case i.PTX:
		return compiledAtLoad + order, "it is PTX, which the driver compiles at load time"
	case major != device.Capability/10:
		return unfit, fmt.Sprintf("it is machine code, which runs on %d.x only", major)
	case p.Capability < device.Capability:
		return machineCode + order, "it is machine code for an earlier minor version"
	}
	return machineCode + order, "the compute capability matches"
}

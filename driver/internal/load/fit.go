package load

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// modes returns the ways in which a GPU can be set up.
func modes(device gpu.ID) []gpu.ID {
	// Linux never turns xnack on for RDNA 1, though the hardware has it.
	if device.Processor.Family == "rdna1" && device.Settings[gpu.XNACK] == gpu.Any {
		device.Settings[gpu.XNACK] = gpu.Off
	}
	return device.Modes()
}

// isFor reports whether an AMD image is for a processor, whatever its features.
func isFor(i planner.Image, p *gpu.Processor) bool {
	built := i.Target.ID.Processor
	return built != nil && (built == p || built.Name == p.CoveredBy)
}

// Best returns the image that a GPU in one mode prefers, if any fits.
func (c Code) Best(images []planner.Image, mode gpu.ID) (planner.Image, bool) {
	if i := c.best(images, mode); i >= 0 {
		return images[i], true
	}
	return planner.Image{}, false
}

// best returns the index of that image, or -1.
func (c Code) best(images []planner.Image, mode gpu.ID) int {
	chosen, top := -1, unfit
	for i, image := range images {
		if rank, _ := c.fit(image, mode); rank > top {
			chosen, top = i, rank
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

// NeedsJIT reports whether an image is compiled at load time.
func NeedsJIT(i planner.Image) bool { return i.Kind == planner.PTX || isAMDSPIRV(i) }

func isAMDSPIRV(i planner.Image) bool {
	return i.Target.Triple.IsAMDSPIRV() || i.Target.ID.Processor != nil && i.Target.ID.Processor.SPIRV
}

// Fits reports whether a GPU in one mode can load an image, and why.
func (c Code) Fits(i planner.Image, mode gpu.ID) (bool, string) {
	r, why := c.fit(i, mode)
	return r > unfit, why
}

// fit says how well an image suits a GPU in one mode, and why.
func (c Code) fit(i planner.Image, mode gpu.ID) (rank, string) {
	r, why := c.fitProcessor(i, mode)
	if r > unfit && c.NoJIT && NeedsJIT(i) {
		return unfit, "it must be compiled at load time, which --no-jit rules out"
	}
	if r > unfit && c.Plan != nil {
		if refusal := c.Plan.Compiler.RuntimeRefuses(c.Plan, i); refusal != "" {
			return unfit, refusal
		}
	}
	return r, why
}

func (c Code) fitProcessor(i planner.Image, mode gpu.ID) (rank, string) {
	switch p, amd := i.Target.ID.Processor, mode.Processor.Vendor == gpu.AMD; {
	case amd && isAMDSPIRV(i):
		return compiledAtLoad, "it is SPIR-V, which ROCm compiles at load time"
	case p == nil:
		return unfit, "it is not code for an AMD or NVIDIA processor"
	case p.Vendor != mode.Processor.Vendor:
		return unfit, "it is for another vendor's GPUs"
	case amd:
		return fitAMD(i, mode)
	}
	return c.fitNVIDIA(i, mode.Processor)
}

func fitAMD(i planner.Image, mode gpu.ID) (rank, string) {
	switch p := i.Target.ID.Processor; {
	case !isFor(i, mode.Processor) && p.Generic:
		return unfit, "it does not cover " + mode.Processor.Name
	case !isFor(i, mode.Processor):
		return unfit, "it is for another processor"
	}
	var set rank
	for f, setting := range i.Target.ID.Settings {
		switch setting {
		case gpu.Any:
		case mode.Settings[f]:
			set++
		default:
			return unfit, "it needs " + gpu.Feature(f).String() + string(setting)
		}
	}
	switch {
	case i.Target.ID.Processor.Generic:
		return genericCode + set, "it is generic code that covers " + mode.Processor.Name
	case set > 0:
		return machineCode + set, "the processor and the features match"
	case len(mode.Processor.Features) > 0:
		return machineCode, "the processor matches, and the image runs with any features"
	}
	return machineCode, "the processor matches"
}

func (c Code) fitNVIDIA(i planner.Image, device *gpu.Processor) (rank, string) {
	p, ptx := i.Target.ID.Processor, i.Kind == planner.PTX
	major, renamed := p.Capability/10, p.Capability == device.OtherCapability
	same := p.Capability == device.Capability || renamed
	// Of one capability, the more specific variant is the better code.
	order := rank(min(p.Capability, device.Capability))*10 + rank(p.Variant)
	portable := ptx && p.Variant == gpu.Baseline
	switch {
	case same:
	case p.Capability > device.Capability:
		return unfit, "it is for a later GPU"
	case p.Variant == gpu.ExactVariant:
		return unfit, fmt.Sprintf("it runs on compute capability %d.%d only", major, p.Capability%10)
	case p.Variant == gpu.FamilyVariant && major != device.Capability/10:
		return unfit, fmt.Sprintf("it runs within the %d.x family only", major)
	case portable:
	case major != device.Capability/10:
		return unfit, fmt.Sprintf("it is %s on %d.x only", runsAs(i.Kind), major)
	case p.Jetson:
		return unfit, "it is for a Jetson, and runs on that one only"
	case isOrin(device) && c.Toolkit.Version >= firstCUDAToShareWithOrin:
	case isOrin(device):
		return unfit, "before CUDA 13.2, a Jetson takes only its own machine code, or plain PTX"
	case device.Jetson:
		return unfit, "a Jetson takes only its own machine code, or plain PTX"
	}
	switch {
	case ptx:
		return compiledAtLoad + order, "it is PTX, which the driver compiles at load time"
	case i.Kind == planner.LTO:
		return genericCode + order, "it is LTO IR, which a device link compiles"
	case renamed:
		return machineCode + order, "it is for the same GPU, which CUDA 13 renamed"
	case !same && device.Jetson:
		return machineCode + order, "from CUDA 13.2, Orin takes machine code for an earlier minor version"
	case !same && i.Kind == planner.Bitcode:
		return machineCode + order, "it is bitcode for an earlier minor version"
	case !same:
		return machineCode + order, "it is machine code for an earlier minor version"
	}
	return machineCode + order, "the compute capability matches"
}

// runsAs starts a sentence about an image that is not PTX.
func runsAs(kind planner.ImageKind) string {
	switch kind {
	case planner.LTO:
		return "LTO IR, and a link for that arch runs"
	case planner.Bitcode:
		return "bitcode, and a link for that arch runs"
	}
	return "machine code, which runs"
}

// From this toolkit on, Orin loads the machine code of sm_80 and sm_86.
const firstCUDAToShareWithOrin gpu.CUDAVersion = 1302

func isOrin(p *gpu.Processor) bool { return p.Capability == 87 }

// SharesWithOrin reports whether the verdict rests on that.
func (v Verdict) SharesWithOrin() bool {
	return isOrin(v.GPU.Processor) && slices.ContainsFunc(v.Chosen(), func(i planner.Image) bool { return !NeedsJIT(i) && capability(i) != 87 })
}

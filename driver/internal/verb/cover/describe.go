package cover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// describe says why each image is there and what it costs, and writes every spelling.
func (c *coverer) describe() report.CoverList {
	list := report.CoverList{Vendor: c.vendor, Needs: fleet.Needs(c.request)}
	if slices.ContainsFunc(c.ids(), func(id gpu.ID) bool { _, ok := (fleet.Toolchain{}).Loads(c.request, id); return !ok }) {
		list.Needs = "CUDA " + c.CUDA.String() // another toolkit's code would not serve every GPU
	}
	for _, a := range c.request.Archs {
		image := report.CoverImage{Arch: a, Why: "for later GPUs, whose driver compiles it at load time"}
		if a.Form == options.MachineCode {
			image.GPUs = slices.DeleteFunc(slices.Clone(c.gpus), func(g report.NamedGPU) bool {
				loaded, _ := c.Loads(c.request, g.ID)
				return loaded != a
			})
			image.Why = c.why(image)
			list.Notes = append(list.Notes, c.costs(image)...)
		}
		list.Images = append(list.Images, image)
	}
	list.Notes = spell.Distinct(append(list.Notes, c.advice(list.Images)...))
	for _, name := range fleet.Spellings {
		if s := (fleet.Spelling{Name: name}); s.Suits(c.vendor) {
			list.Spellings = append(list.Spellings, c.write(s))
		}
	}
	return list
}

// guests returns the GPUs that run an image which is not their own.
func guests(image report.CoverImage) []report.NamedGPU {
	return slices.DeleteFunc(slices.Clone(image.GPUs), func(g report.NamedGPU) bool { return g.ID.Processor == image.ID.Processor })
}

func (c *coverer) why(image report.CoverImage) string {
	built, others := image.ID.Processor, guests(image)
	switch {
	case len(others) == 0 && len(image.GPUs) == 1:
		return "its own arch"
	case len(others) == 0:
		return "their own arch"
	case built.Generic:
		return "one generic target covers " + archsOf(others)
	case built.OtherCapability != 0:
		return fmt.Sprintf("this toolkit's name for %s", archsOf(others))
	case len(others) < len(image.GPUs):
		return fmt.Sprintf("the oldest of them; its code also runs on %s", archsOf(others))
	}
	if len(others) > 1 && !slices.ContainsFunc(others, func(g report.NamedGPU) bool { return c.Lacks(g.ID.Processor) != "" }) {
		return "its code runs on " + archsOf(others)
	}
	oldest := slices.MinFunc(others, func(a, b report.NamedGPU) int { return a.ID.Processor.Capability - b.ID.Processor.Capability }).ID.Processor
	if lacks := c.Lacks(oldest); lacks != "" {
		return fmt.Sprintf("%s %s, and runs this code", oldest.Name, lacks)
	}
	return fmt.Sprintf("the toolkit that the other GPUs need lacks %s, which runs this code", oldest.Name)
}

func archsOf(gpus []report.NamedGPU) string {
	var names []string
	for _, g := range gpus {
		names = append(names, g.ID.Processor.Name)
	}
	return strings.Join(spell.Distinct(names), ", ")
}

// gains lists what a later GPU adds to the older archs whose code it runs. ptxas refuses NVIDIA's
// instructions for the older arch, and LLVM's AMDGPUUsage lists AMD's in its table of generic processors.
var gains = [...]struct{ processors, over, what string }{
	{"sm_61", "sm_60", "its 8-bit dot products (dp4a)"},
	{"sm_75", "sm_70", "its integer tensor core instructions"},
	{"sm_89", "sm_80 sm_86 sm_87 sm_88", "Ada's FP8 instructions"},
	{"gfx904", "gfx9-generic", "its mixed-precision FMA instructions"},
	{"gfx906", "gfx9-generic", "its dot product instructions"},
	{"gfx942", "gfx9-4-generic", "its FP8, BF8 and XF32 instructions"},
	{"gfx950", "gfx9-4-generic", "its FP8 and BF8 instructions, and all that it adds to gfx942"},
	{"gfx1011 gfx1012", "gfx10-1-generic", "its dot product instructions"},
	{"gfx1100 gfx1101 gfx1151", "gfx11-generic", "a part of its vector registers"},
	{"gfx1150 gfx1151 gfx1152 gfx1153", "gfx11-generic", "its scalar floating-point instructions"},
}

// costs says what the GPUs give up that run another arch's image.
func (c *coverer) costs(image report.CoverImage) (notes []string) {
	for _, g := range guests(image) {
		var lost []string
		for _, gain := range &gains {
			if slices.Contains(strings.Fields(gain.processors), g.ID.Processor.Name) && slices.Contains(strings.Fields(gain.over), image.ID.Processor.Name) {
				lost = append(lost, gain.what)
			}
		}
		if g.ID.Processor.Jetson && image.ID.Processor.OtherCapability == 0 {
			notes = append(notes, fmt.Sprintf("%s runs %s only if CUDA 13.2 or later builds it, and with JetPack 7.2 or later.", g.ID, image.Arch))
		}
		if lost != nil {
			notes = append(notes, fmt.Sprintf("With %s, %s gives up %s.", image.Arch, g.ID.Processor.Name, strings.Join(lost, ", and ")))
		}
	}
	return notes
}

// advice returns the notes that hold for the whole list.
func (c *coverer) advice(images []report.CoverImage) (notes []string) {
	canBeExact := func(g report.NamedGPU) bool {
		return c.Lacks(g.ID.Processor) == "" && g.ID.Processor.OtherCapability == 0
	}
	if slices.ContainsFunc(images, func(i report.CoverImage) bool { return slices.ContainsFunc(guests(i), canBeExact) }) {
		notes = append(notes, "Shared code cannot use what only some of its GPUs have, so it may be slower. --exact gives each GPU its own image.")
	}
	if slices.ContainsFunc(images, func(i report.CoverImage) bool { return i.ID.Processor.Generic }) {
		notes = append(notes, fmt.Sprintf("A generic target needs code object version %d, which the runtime loads from ROCm 6.3 on.", gpu.FirstGenericCodeObject))
		if c.Clang == nil || c.Clang.CodeObjectVersion < gpu.FirstGenericCodeObject {
			notes = append(notes, fmt.Sprintf("Before Clang 21, a build system's list also needs the flag -mcode-object-version=%d.", gpu.FirstGenericCodeObject))
		}
	}
	return notes
}

package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// amdgpuLinker links code that was compiled straight for an AMD GPU.
func (b *builder) amdgpuLinker() {
	b.start(b.linker("ld.lld"))
	kindFirst := b.Trait(trait.AMDGPULinkKindComesFirst)
	if kindFirst {
		b.amdgpuOutputKind()
	}
	optionsFirst := b.Trait(trait.AMDGPULinkOptionsComeFirst)
	if optionsFirst {
		b.amdgpuCodeGeneration()
	}
	b.compressDebugSections()
	b.handOn("-L")
	b.linkerInputs()
	if !optionsFirst {
		b.amdgpuCodeGeneration()
	}
	if b.Trait(trait.AMDGPULinkTakesFeatures) {
		b.addFeatures("-plugin-opt=-mattr=")
	}
	if b.Trait(trait.AMDGPULinkAddsSanitizers) {
		b.sanitizerRuntimes()
	}
	if !kindFirst {
		b.amdgpuOutputKind()
	}
	b.Has("-stdlib", "-startfiles") // the C library and its start-up object describe the machine
	b.addOutput("-o")
}

func (b *builder) amdgpuOutputKind() {
	if !b.Sees("-r") || !b.Trait(trait.AMDGPULinkTakesFeatures) {
		b.add("--no-undefined", "-shared")
	}
}

func (b *builder) amdgpuCodeGeneration() {
	cpu, from := b.CPU()
	switch {
	case ltoOf(b.Query).On():
		b.ltoOptions(b.linker("ld.lld"))
	case from.Is("-march=") && !b.Trait(trait.AMDGPULinkTakesMarch):
	case b.Trait(trait.AMDGPULinkTakesFeatures):
		b.run.AddIf(from, "-plugin-opt=mcpu="+cpu)
	default:
		b.addValue("-plugin-opt=mcpu=", from)
	}
}

// nvptxLinker makes CUDA's fat binary, or links code that was compiled straight
// for an NVIDIA GPU.
func (b *builder) nvptxLinker() {
	if b.Target.Device {
		b.cudaFatBinary()
		return
	}
	if !b.Trait(trait.NVPTXLinkIsWrapped) {
		b.bareNVLink()
		return
	}
	b.start("clang-nvlink-wrapper")
	b.addOutput("-o")
	b.nvlinkOptions()
	b.addValue("--pxtas-path=", b.Last("--ptxas-path=")) // Clang's own spelling
	if cuda := b.Toolkit(); cuda.From != nil || b.Trait(trait.NVPTXLinkNamesToolkit) {
		b.run.Add(cuda.From, "--cuda-path="+cuda.Dir)
	}
	b.handOn("-L")
	b.linkerInputs()
	if ltoOf(b.Query).On() {
		b.ltoOptions("nvlink")
	}
	if b.Trait(trait.NVPTXLinkTakesFeatures) {
		b.addFeatures("--plugin-opt=-mattr=")
	}
	if b.Trait(trait.NVPTXLinkLowersConstructors) {
		b.add("-mllvm", "--nvptx-lower-global-ctor-dtor")
	}
	b.run.AddIf(b.Last("-stdlib"), "-lc", "-lm")
	b.Has("-startfiles") // the start-up object describes the machine
}

// bareNVLink runs nvlink itself. That knows machine code by its suffix, so the driver copies each object.
func (b *builder) bareNVLink() {
	b.start("nvlink")
	b.addOutput("-o")
	b.nvlinkOptions()
	for _, in := range b.job.Inputs {
		b.Use(in.Arg)
		if strings.HasSuffix(in.Name, ".cubin") {
			b.run.Add(in.Arg, in.Name)
		} else if in.Name != "" {
			b.run.Add(in.Arg, b.scratchFile("", "cubin"))
		}
	}
}

func (b *builder) nvlinkOptions() {
	if debug := b.Debug(); debug.Level > fact.LineDirectives {
		b.run.Add(debug.From, "-g")
	}
	b.handOn("-v")
	if arch, from := b.linkCPU(); arch != "" {
		b.run.Add(from, "-arch", arch)
	} else if !b.Trait(trait.NVPTXLinkTakesFeatures) || !ltoOf(b.Query).On() {
		b.refuseMissingArch("nvlink")
	}
}

// gccLinker leaves the link to GCC, for a triple that Clang has no linker for.
func (b *builder) gccLinker() {
	if b.CXXMode {
		b.start("g++")
	} else {
		b.start("gcc")
	}
	for a := range b.Where(reachesGCC) {
		b.run.Add(a, a.Render()...)
	}
	b.addOutput("-o")
	b.refuseBitcodeInputs()
	for _, in := range b.job.Inputs {
		if in.Name != "" {
			b.run.AddFiles("", in)
		} else {
			b.Use(in.Arg)
			b.run.Add(in.Arg, in.Arg.Render()...)
		}
	}
}

func reachesGCC(a *options.Arg) bool {
	return a.In(class.Link) && !a.In(class.LinkerInput) || a.Is("-fuse-ld=")
}

// Package tool writes the command lines of every tool but the compiler itself:
// assemblers, linkers, the bundler, the packager and the linker wrapper.
package tool

import (
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A Tool is one line of -ccc-print-bindings.
type Tool string

// The tools.
const (
	Bundler         Tool = "offload bundler" // unbundles if the request has several outputs
	Packager        Tool = "Offload::Packager"
	LinkerWrapper   Tool = "Offload::Linker"
	HIPLinker       Tool = "AMDGCN::Linker" // HIP's device links and fat binary; also the link for spirv64-amd-amdhsa
	HIPSPVLinker    Tool = "HIPSPV::Linker" // the same for HIP on other SPIR-V triples
	AMDGPULinker    Tool = "amdgpu::Linker" // the link when compiling straight for an AMD GPU
	PTXAssembler    Tool = "NVPTX::Assembler"
	FatBinary       Tool = "NVPTX::Linker" // also the link when compiling straight for NVPTX
	SPIRVAssembler  Tool = "SPIR-V::Assembler"
	SPIRVTranslator Tool = "SPIR-V::Translator"
	SPIRVLinker     Tool = "SPIR-V::Linker"
	GNUAssembler    Tool = "GNU::Assembler" // followed by objcopy under -gsplit-dwarf
	GNULinker       Tool = "GNU::Linker"
	GCCLinker       Tool = "gcc::Linker" // for a triple that Clang has no linker for, such as a bare nvptx64
	StaticLibrary   Tool = "GNU::StaticLibTool"
	MSVCLinker      Tool = "visualstudio::Linker"
)

// Name returns what a release's -ccc-print-bindings calls the tool.
func (t Tool) Name(p *release.Profile) string {
	if t == SPIRVLinker && !p.Has(trait.SPIRVLinkerNameHasDash) {
		return "SPIRV::Linker"
	}
	return string(t)
}

// writers holds the function that writes each tool's commands.
var writers = [...]struct {
	tool  Tool
	write func(*builder)
}{
	{Bundler, (*builder).bundler},
	{Packager, (*builder).packager},
	{LinkerWrapper, (*builder).linkerWrapper},
	{HIPLinker, (*builder).hipLinker},
	{HIPSPVLinker, (*builder).hipLinker},
	{AMDGPULinker, (*builder).amdgpuLinker},
	{PTXAssembler, (*builder).ptxas},
	{FatBinary, (*builder).nvptxLinker},
	{SPIRVAssembler, (*builder).spirvAssembler},
	{SPIRVTranslator, (*builder).spirvTranslator},
	{SPIRVLinker, (*builder).spirvLinker},
	{GNUAssembler, (*builder).gnuAssembler},
	{GNULinker, func(b *builder) { b.start(b.linker("ld")); b.gnuLinkerWords() }},
	{GCCLinker, (*builder).gccLinker},
	{StaticLibrary, (*builder).staticLibrary},
	{MSVCLinker, func(b *builder) { b.start(b.msvcLinker()); b.msvcLinkerWords() }},
}

// Lines returns the commands that the tool runs for a request, in order.
func (t Tool) Lines(r *job.Request) []planner.Line {
	b := &builder{Query: fact.Of(r), tool: t, job: r}
	for _, w := range &writers {
		if w.tool == t {
			w.write(b)
		}
	}
	b.endRun()
	return b.lines
}

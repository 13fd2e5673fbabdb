// Package tool writes the command lines of every tool but the compiler itself:
// assemblers, linkers, the bundler, the packager and the linker wrapper.
package tool

import "github.com/offdrv/offdrv/planner/internal/job"

// A Tool is one line of -ccc-print-bindings. Its value is the name shown there.
type Tool string

// The tools.
const (
	Bundler         Tool = "offload bundler" // unbundles if the request has one input and its outputs are for other targets
	Packager        Tool = "Offload::Packager"
	LinkerWrapper   Tool = "Offload::Linker"
	HIPLinker       Tool = "AMDGCN::Linker" // device links, and the fat binary or its host object
	HIPSPVLinker    Tool = "HIPSPV::Linker"
	AMDGPULinker    Tool = "amdgpu::Linker"
	PTXAssembler    Tool = "NVPTX::Assembler"
	FatBinary       Tool = "NVPTX::Linker" // also the link when compiling straight for NVPTX
	SPIRVAssembler  Tool = "SPIR-V::Assembler"
	SPIRVTranslator Tool = "SPIR-V::Translator"
	SPIRVLinker     Tool = "SPIR-V::Linker"
	GNUAssembler    Tool = "GNU::Assembler"
	GNULinker       Tool = "GNU::Linker"
	StaticLibrary   Tool = "GNU::StaticLibTool"
	MSVCLinker      Tool = "visualstudio::Linker"
)

// Lines returns the commands that the tool runs for a request, in order.
func (t Tool) Lines(r *job.Request) []job.Line { return []job.Line{{Program: string(t)}} }

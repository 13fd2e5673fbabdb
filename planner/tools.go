package planner

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/graph"
	"github.com/offdrv/offdrv/planner/internal/job"
	"github.com/offdrv/offdrv/planner/internal/tool"
)

// Clang's own two tools, by their names in -ccc-print-bindings.
const (
	compiler            tool.Tool = "clang"
	integratedAssembler tool.Tool = "clang::as"
)

// toolFor picks the tool for the actions from first to last.
func (b *binder) toolFor(last, first *Action) tool.Tool {
	switch last.Kind {
	case graph.Assemble:
		if first == last {
			return b.assembler(last.Target)
		}
	case graph.Link:
		return linker(last.Target)
	case graph.Archive:
		return tool.StaticLibrary
	case graph.Bundle, graph.Unbundle:
		return tool.Bundler
	case graph.Package:
		return tool.Packager
	case graph.WrapLink:
		return tool.LinkerWrapper
	}
	return compiler
}

func (b *binder) integratedAssembler(t options.Target) bool {
	if t.Triple.IsNVPTX() {
		return false
	}
	return !b.Take("-fintegrated-as", "-fno-integrated-as").Is("-fno-integrated-as")
}

func (b *binder) assembler(t options.Target) tool.Tool {
	switch {
	case t.Triple.IsNVPTX() && (t.Device || t.Triple.Normal() != t.Triple.Normal()[:len(t.Triple.Arch())]):
		return tool.PTXAssembler
	case t.Triple.IsSPIRV() && !t.Triple.IsAMDSPIRV():
		return tool.SPIRVAssembler
	case b.integratedAssembler(t):
		return integratedAssembler
	}
	return tool.GNUAssembler
}

func linker(t options.Target) tool.Tool {
	switch triple, hip := t.Triple, t.Device && t.Model == options.HIP; {
	case triple.IsAMDSPIRV() || hip && triple.IsAMDGPU():
		return tool.HIPLinker
	case hip && triple.IsSPIRV():
		return tool.HIPSPVLinker
	case triple.IsAMDGPU():
		return tool.AMDGPULinker
	case triple.IsNVPTX():
		return tool.FatBinary
	case triple.IsSPIRV():
		return tool.SPIRVLinker
	case triple.IsMSVC():
		return tool.MSVCLinker
	}
	return tool.GNULinker
}

var phases = [...]job.Phase{
	graph.Preprocess: job.Preprocess, graph.Precompile: job.Precompile, graph.Compile: job.Compile,
	graph.Backend: job.Backend, graph.Assemble: job.Assemble, graph.Link: job.Link, graph.Archive: job.Link,
	graph.Bundle: job.Link, graph.Unbundle: job.Link, graph.Package: job.Link, graph.WrapLink: job.Link,
}

// stepOf names the part that the actions from first to last play.
func stepOf(last, first *Action) Step {
	switch {
	case last.Kind == graph.Preprocess:
		return Preprocess
	case last.Type == options.Nothing:
		return Check
	case first.Kind == graph.Assemble:
		return Assemble
	case first.Kind == graph.Backend:
		return Generate
	case first.Kind <= graph.Compile:
		return Compile
	case last.Kind == graph.Archive:
		return Archive
	case last.Kind == graph.Bundle:
		return Bundle
	case last.Kind == graph.Unbundle:
		return Unbundle
	case last.Kind == graph.Package:
		return Package
	case last.Target.Device && last.Target.IsWholeTriple():
		return FatBinary
	}
	return Link
}

package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// Clang's own two tools, by their names in -ccc-print-bindings.
const (
	compiler            tool.Tool = "clang"
	integratedAssembler tool.Tool = "clang::as"
)

// toolFor picks the tool for the actions from first to last.
func (b *binder) toolFor(last, first *action.Action) tool.Tool {
	switch first.Kind {
	case action.Backend:
		if !b.integratedBackend(last.Target) && b.Release.Has(trait.SPIRVNeedsTranslator) {
			return tool.SPIRVTranslator
		}
	case action.Assemble:
		return b.assembler(last.Target)
	case action.Link:
		return b.linker(last.Target)
	case action.Archive:
		return tool.StaticLibrary
	case action.Bundle, action.Unbundle:
		return tool.Bundler
	case action.Package:
		return tool.Packager
	case action.WrapLink:
		return tool.LinkerWrapper
	}
	return compiler
}

// integratedBackend reports whether the compiler generates a target's code
// itself. Only for plain SPIR-V is there a choice.
func (b *binder) integratedBackend(t options.Target) bool {
	if !t.Triple.IsSPIRV() || t.Triple.IsAMDSPIRV() || t.Device && t.Model != options.OpenMP {
		return true
	}
	if a := b.Take("-fintegrated-objemitter", "-fno-integrated-objemitter"); a != nil {
		return a.Is("-fintegrated-objemitter")
	}
	return !b.Release.Has(trait.SPIRVNeedsTranslator)
}

// isBare reports whether a triple names no system. Clang then has no tools of
// its own for a GPU, and falls back on GNU's.
func isBare(t options.Triple) bool {
	return string(t) == t.Arch() || string(t) == t.Arch()+"-unknown-unknown"
}

func (b *binder) integratedAssembler(t options.Target) bool {
	if t.Triple.IsNVPTX() {
		return false
	}
	plainSPIRV := t.Triple.IsSPIRV() && !t.Triple.IsAMDSPIRV()
	return !b.Take("-fintegrated-as", "-fno-integrated-as").Is("-fno-integrated-as") || plainSPIRV
}

func (b *binder) assembler(t options.Target) tool.Tool {
	switch {
	case t.Triple.IsNVPTX() && !isBare(t.Triple):
		return tool.PTXAssembler
	case t.Triple.IsSPIRV() && !t.Triple.IsAMDSPIRV() && b.Release.Has(trait.TranslatorAssembles):
		return tool.SPIRVTranslator
	case t.Triple.IsSPIRV() && !t.Triple.IsAMDSPIRV():
		return tool.SPIRVAssembler
	case b.integratedAssembler(t):
		return integratedAssembler
	}
	return tool.GNUAssembler
}

func (b *binder) linker(t options.Target) tool.Tool {
	switch triple, hip := t.Triple, t.Device && t.Model == options.HIP; {
	case triple.IsAMDSPIRV() || hip && triple.IsAMDGPU():
		return tool.HIPLinker
	case hip && triple.IsSPIRV():
		return tool.HIPSPVLinker
	case isBare(triple) && (triple.IsNVPTX() || triple.IsAMDGPU() && !b.Release.Has(trait.BareAMDGPULinksItself)):
		return tool.GCCLinker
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

// kinds gives the phase of each kind of action, and the step of a job that starts with it.
var kinds = [...]struct {
	phase job.Phase
	step  planner.Step
}{
	action.Preprocess: {job.Preprocess, planner.Compile},
	action.Precompile: {job.Precompile, planner.Compile},
	action.Compile:    {job.Compile, planner.Compile},
	action.Backend:    {job.Backend, planner.Generate},
	action.Assemble:   {job.Assemble, planner.Assemble},
	action.Link:       {job.Link, planner.Link},
	action.Archive:    {job.Link, planner.Archive},
	action.Bundle:     {job.Link, planner.Bundle},
	action.Unbundle:   {job.Link, planner.Unbundle},
	action.Package:    {job.Link, planner.Package},
	action.WrapLink:   {job.Link, planner.Link},
}

// stepOf names the part that the actions from first to last play.
func stepOf(last, first *action.Action) planner.Step {
	switch step := kinds[first.Kind].step; {
	case last.Kind == action.Preprocess:
		return planner.Preprocess
	case last.Type == options.Nothing:
		return planner.Check
	case step == planner.Link && last.Target.Device && last.Target.IsWholeTriple():
		return planner.FatBinary
	default:
		return step
	}
}

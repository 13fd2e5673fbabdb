package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/action"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
	"github.com/offdrv/offdrv/planner/internal/plan"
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
		if !b.integratedBackend(last.Target) && b.Release.Has(release.SPIRVNeedsTranslator) {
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
	return !b.Release.Has(release.SPIRVNeedsTranslator)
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
	case t.Triple.IsSPIRV() && !t.Triple.IsAMDSPIRV() && b.Release.Has(release.TranslatorAssembles):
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
	case isBare(triple) && (triple.IsNVPTX() || triple.IsAMDGPU() && !b.Release.Has(release.BareAMDGPULinksItself)):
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
	step  plan.Step
}{
	action.Preprocess: {job.Preprocess, plan.Compile},
	action.Precompile: {job.Precompile, plan.Compile},
	action.Compile:    {job.Compile, plan.Compile},
	action.Backend:    {job.Backend, plan.Generate},
	action.Assemble:   {job.Assemble, plan.Assemble},
	action.Link:       {job.Link, plan.Link},
	action.Archive:    {job.Link, plan.Archive},
	action.Bundle:     {job.Link, plan.Bundle},
	action.Unbundle:   {job.Link, plan.Unbundle},
	action.Package:    {job.Link, plan.Package},
	action.WrapLink:   {job.Link, plan.Link},
}

// stepOf names the part that the actions from first to last play.
func stepOf(last, first *action.Action) plan.Step {
	switch step := kinds[first.Kind].step; {
	case last.Kind == action.Preprocess:
		return plan.Preprocess
	case last.Type == options.Nothing:
		return plan.Check
	case step == plan.Link && last.Target.Device && last.Target.IsWholeTriple():
		return plan.FatBinary
	default:
		return step
	}
}

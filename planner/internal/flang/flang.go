// Package flang plans the commands of LLVM's Fortran compiler. Its driver is
// Clang's, so the graph, the binding and every tool come from package clang.
// Only the front end's jobs, the runtime and some advice are flang's own.
package flang

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/flang/fc1"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// Compiler is flang.
type Compiler struct{ clang.Compiler }

// questions are the options that the driver answers itself, and then runs no job.
var questions = []string{
	"-help", "--help-hidden", "--version", "-dumpmachine", "-dumpversion",
	"-print-effective-triple", "-print-target-triple", "-print-resource-dir", "-print-file-name=",
}

// Plan adds a command's jobs and images.
func (Compiler) Plan(b *planner.Builder) {
	if a := b.Globals.Last(questions...); a != nil {
		for _, other := range b.Args {
			b.Note(other, options.Target{}, planner.Effect{Outcome: planner.NoEffect, Why: "flang only answers " + a.Quoted()})
		}
		return
	}
	b.Use(slices.Collect(b.Globals.All("-m64", "-std=", "-resource-dir"))...) // the driver reads these even if it makes no job
	if slices.ContainsFunc(b.Targets, func(t options.Target) bool { return t.Triple.IsAMDGPU() }) {
		b.Use(slices.Collect(b.Globals.All("-mcode-object-version="))...)
	}
	clang.PlanAs(mode{}, b)
	if a := b.Globals.Last("-print-supported-cpus"); a != nil {
		b.Unmodelled(a, b.Log) // it replaces the jobs
	}
	noteIdleMacros(b)
	if faults := frontEndFaults(b.Plan); len(faults) > 0 && b.ToolFails == nil {
		b.ToolFails = &planner.Fault{Why: "the build fails, since " + faults[0].what, Fix: faults[0].fix}
	}
}

// Pipeline leaves out the offload driver, of which flang has one.
func (c Compiler) Pipeline(p *planner.Plan) string {
	if p.Host.Model == options.OpenMP {
		return p.Invocation.Title() + ", " + p.Host.Model.Title()
	}
	return c.Compiler.Pipeline(p)
}

// Linkage knows that flang runs the linker wrapper only if the link itself offloads.
func (c Compiler) Linkage(p *planner.Plan) planner.Linkage {
	l := c.Compiler.Linkage(p)
	l.RelocatableFlag = ""
	l.HowToLink = "link with " + p.Release.Title() + " and -fopenmp " + l.ArchFlags
	return l
}

type mode struct{}

func (mode) Program(s *job.Session) string {
	if s.Release.Has(trait.FlangHasItsName) {
		return "flang"
	}
	return "flang-new"
}

func (mode) Compile(r *job.Request) (planner.Line, bool) {
	if in := r.Inputs[0].Type; !in.IsFortran() && !in.IsIR() {
		return planner.Line{}, false
	}
	return planner.Line{Runs: fc1.Runs(r)}, true
}

func (mode) Runtime(r *job.Request) (words planner.Words) {
	q := fact.Of(r)
	switch static := q.Last("-static-libflangrt", "-shared-libflangrt"); {
	case !q.Trait(trait.FlangRuntimeIsOneLibrary):
		words.Add(nil, "-lFortranRuntime", "-lFortranDecimal")
	case static.Is("-static-libflangrt"): // by its path in flang's installation, which listings leave out
	default:
		words.Add(static, "-lflang_rt.runtime")
	}
	if q.Trait(trait.FlangLinksAtomics) && q.Peek("-rtlib=").Value() != "compiler-rt" {
		words.AddIf(q.OpenMP(), "-latomic")
	}
	return words
}

func (mode) Unread(s *job.Session) []string {
	names := []string{"-no-pthread"}
	if len(s.Targets) == 0 {
		names = append(names, "-Xoffload-linker", "-Xoffload-compiler")
	}
	if s.LastPhase == job.Preprocess && !s.Release.Has(trait.FlangNamesAssembler) {
		names = append(names, "-fintegrated-as", "-fno-integrated-as")
	}
	if s.LastPhase < job.Link && (!s.HasSource() || s.LastPhase < job.Backend || ltoDecidesOutput(s)) {
		names = append(names, "-emit-llvm")
	}
	if s.HasSource() && (len(s.Targets) == 0 || !s.Release.Has(trait.FlangWrapperReadsAllItForwards)) {
		names = append(names, "-flto-partitions=")
	}
	if s.LastPhase == job.Link && s.HasSource() && !s.Runs(planner.Link) {
		names = append(names, "-fuse-ld=")
	}
	if len(s.Jobs) == 0 && s.Release.Has(trait.FlangReportsRemovals) {
		names = append(names, "--no-offload-arch=")
	}
	return names
}

// ltoDecidesOutput reports whether LTO settles the kind of every output before -emit-llvm is looked at.
// It does not if the bitcode of a source that is preprocessed is kept, or handed to a device.
func ltoDecidesOutput(s *job.Session) bool {
	isPreprocessed := func(in options.Input) bool { return in.Type.Preprocessed() != options.Nothing }
	keepsBitcode := (len(s.Targets) > 0 || s.Globals.Has("-save-temps=")) && slices.ContainsFunc(s.Inputs, isPreprocessed)
	return s.Globals.Enabled("-flto=", "-fno-lto", false) && !keepsBitcode
}

func (mode) LinkReads(s *job.Session, a *options.Arg) bool {
	if a.Is("-flto-partitions=", "-gno-split-dwarf", "-mcode-object-version=") {
		return len(s.Targets) > 0 && s.Release.Has(trait.FlangWrapperReadsAllItForwards)
	}
	forWrapper := a.In(class.Debug) || a.Is("-gsplit-dwarf", "-gsplit-dwarf=", "-nogpulibc")
	return forWrapper && len(s.Targets) > 0 ||
		a.Is("-w", "-v", "-B", "--gcc-toolchain=", "--gcc-triple=", "-frtlib-add-rpath", "-fno-rtlib-add-rpath") ||
		a.Is("--offloadlib", "--no-offloadlib") && s.Release.Has(trait.FlangLinkReadsLibraryFlag)
}

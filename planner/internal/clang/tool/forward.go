package tool

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// deviceCompilerOptions lists the options, besides -O, -R and most of -g, that
// the linker wrapper hands to the compiler driver that links a device's code.
var deviceCompilerOptions = [...]struct {
	releases release.Set
	names    []string
}{
	{release.Every, []string{
		"-v", "-save-temps=", "-mcode-object-version=", "-Xcuda-ptxas", "-flto=", "-fno-lto", "-flto-partitions=",
		"-fsave-optimization-record", "-fsave-optimization-record=", "-fno-save-optimization-record",
		"-foptimization-record-file=", "-foptimization-record-passes=", "-use-spirv-backend",
		"-ftime-report", "-ftime-trace", "-ftime-trace=", "-ftime-trace-granularity=", "-ftime-trace-verbose",
	}},
	{^trait.WrapperSharesSDKPaths, []string{"--cuda-path=", "--rocm-path="}},
	{trait.WrapperForwardsMoreOptions, []string{
		"--hip-path=", "--hipspv-pass-plugin=", "-no-use-spirv-backend", "-fmultilib-flag=", "-no-canonical-prefixes",
		"-fslp-vectorize", "-fno-slp-vectorize", "--hipstdpar",
	}},
	{trait.WrapperForwardsInstrumentation, []string{"-fsanitize-trap=", "-fno-sanitize-trap="}},
}

// instrumentationOptions reach only a device whose runtimes come with Clang.
var instrumentationOptions = []string{
	"-fsanitize=", "-fno-sanitize=", "-fsanitize-minimal-runtime", "-fno-sanitize-minimal-runtime",
	"-fprofile-generate", "-fprofile-generate=", "-fprofile-instr-generate", "-fprofile-instr-generate=",
	"-fcoverage-mapping", "-fno-coverage-mapping", "-fcoverage-compilation-dir=", "-fcoverage-prefix-map=", "-ffile-compilation-dir=",
}

func (b *builder) reachesDeviceCompiler(a *options.Arg, t options.Triple) bool {
	if a.Is(instrumentationOptions...) {
		return t.IsX86() && b.Trait(trait.WrapperForwardsInstrumentation)
	}
	if a.Is("-v") && b.fatBinaryOnly() {
		return false
	}
	for _, row := range deviceCompilerOptions {
		if b.Trait(row.releases) && a.Is(row.names...) {
			return true
		}
	}
	return isGeneralDeviceOption(a)
}

// isGeneralDeviceOption reports whether a is a -O, -R or -g option. Of the last,
// those that name a level or a debugger stay behind: -g arrives and -g3 does not.
func isGeneralDeviceOption(a *options.Arg) bool {
	debug := strings.HasPrefix(a.Name, "-g") && a.In(class.CompileOnly) && !a.In(class.DebugLevel) && debugger(a) == ""
	return debug || a.In(class.Optimization|class.Remark)
}

// deviceLinkOptions adds what the wrapper is told about the link for one triple.
func (b *builder) deviceLinkOptions(q *fact.Query) {
	b.archsToExtract(q)
	var compiler, linker planner.Words
	for _, a := range q.Args {
		switch {
		case isScopedLinkerInput(a):
			q.Take(a)
			linker.Add(a, a.LinkerWords()...)
		case a.Is("-mllvm") && (linksBitcode(q.Target) || !b.Trait(trait.WrapperConfinesLLVMOptions)):
			linker.Add(a, a.Render()...)
		case b.reachesDeviceCompiler(a, q.Target.Triple):
			compiler.Add(a, a.Render()...)
		default:
			continue
		}
		if b.Trait(trait.WrapperUsesWhatItForwards) {
			b.Notice(a, job.Understood)
		}
	}
	if linksBitcode(q.Target) && hasDefaultPartitions(q) {
		compiler.Add(nil, "-flto-partitions="+defaultPartitions)
	}
	deviceRuntimeOptions(q, &linker)

	triple := string(q.Target.Triple)
	b.addEach("--device-compiler="+triple+"=", compiler)
	b.addEach("--device-linker="+triple+"=", linker)
	lto := ltoOf(q)
	if lto.On() {
		b.run.Add(lto.From, "--device-compiler="+triple+"=-flto="+string(lto.Mode))
	}
	if lto.Mode == fact.ThinLTO && q.Target.Triple.IsAMDGPU() {
		b.thinImportOptions("--device-linker="+triple+"=", lto.From)
		if q.DeviceOf(options.OpenMP) {
			b.run.Add(lto.From, "--device-linker="+triple+"="+internalizeSymbols)
		}
	}
}

func (b *builder) addEach(prefix string, words planner.Words) {
	for _, w := range words {
		b.run.AddFrom(w.From, prefix+w.Text)
	}
}

// linksBitcode reports whether a device's own linker understands LLVM's options.
func linksBitcode(t options.Target) bool {
	return !t.Triple.IsNVPTX() && (!t.Triple.IsSPIRV() || t.Triple.IsAMDSPIRV())
}

// deviceRuntimeOptions adds the linker options that an offload model needs.
func deviceRuntimeOptions(q *fact.Query, linker *planner.Words) {
	t := q.Target.Triple
	switch {
	case q.DeviceOf(options.SYCL):
		if a := q.Last("-fsycl-device-image-split="); a != nil {
			if !slices.Contains([]string{"kernel", "translation_unit", "link_unit"}, a.Value()) {
				q.Log.Errorf("invalid value '%s' in '%s'", a.Value(), a.Name)
			}
			linker.Add(a, "--module-split-mode="+a.Value())
		}
	case t.IsSPIRV() && !t.IsAMDSPIRV() && !ltoOf(q).On() && q.Trait(trait.SPIRVImagesLinkPartially):
		linker.Add(nil, "--allow-partial-linkage", "--create-library")
	case q.DeviceOf(options.OpenMP) && (t.IsAMDGPU() || t.IsNVPTX()) && q.OnHost().DeviceLibraries().On:
		linker.Add(nil, "-lompdevice")
	}
}

// archsToExtract names the images that are taken from static libraries even if
// nothing refers to them: those of the architectures that the user asked for.
func (b *builder) archsToExtract(q *fact.Query) {
	onlyBuilt, triplesNamed := b.Trait(trait.WrapperExtractsBuiltArchs), q.Sees("--offload-targets=")
	for _, choice := range b.Choices {
		a := choice.Arg
		if a == nil || choice.Remove || a.Is("-march=") {
			continue
		}
		for _, t := range choice.Targets {
			asked := t.Arch != "" && a.Is("--offload-arch=") || t.ID.Processor != nil && !strings.HasPrefix(string(t.Triple), choice.Written)
			ours := t.WholeTriple() == q.Target || !onlyBuilt && a.Scope == nil
			// What offdrv's own lists add and then remove never reaches Clang.
			evenIfRemoved := a.Is("--offload-arch=") && !a.IsOwn() && (triplesNamed || !onlyBuilt)
			if asked && ours && (evenIfRemoved || slices.Contains(b.Targets, t) && !b.isDefault(t)) {
				b.run.Add(a, "--should-extract="+t.Arch)
			}
		}
	}
}

// isDefault reports whether a triple got t for want of an ID.
func (b *builder) isDefault(t options.Target) bool {
	last := len(b.Choices)
	for last > 0 && b.Choices[last-1].Filled {
		last--
	}
	return slices.ContainsFunc(b.Choices[last:], func(c options.Choice) bool { return slices.Contains(c.Targets, t) })
}

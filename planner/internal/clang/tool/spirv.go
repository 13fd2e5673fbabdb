package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// amdSPIRVLink links bitcode and turns it into AMD's flavour of SPIR-V.
func (b *builder) amdSPIRVLink() {
	linked := b.job.Output()
	if b.Trait(trait.SPIRVLinkHasOwnBitcodeFile) {
		linked = planner.File{Name: b.scratchFile("-linked", "bc")}
	}
	b.linkBitcode(linked)
	if backend := b.Switch("-use-spirv-backend", "-no-use-spirv-backend", b.Trait(trait.AMDSPIRVLinkUsesBackend)); backend.On {
		b.start("clang")
		b.run.Add(backend.From, "-cc1", "-triple="+string(fact.AMDSPIRV), "-emit-obj", "-disable-llvm-optzns")
	} else {
		b.start("llvm-spirv")
		b.add("--spirv-max-version=1.6", "--spirv-ext=+all")
		if b.Trait(trait.AMDSPIRVAllowsExtraExpressions) {
			b.add("--spirv-allow-extra-diexpressions")
		}
		b.add("--spirv-allow-unknown-intrinsics", "--spirv-lower-const-expr", "--spirv-preserve-auxdata",
			"--spirv-debug-info-version=nonsemantic-shader-200")
	}
	b.run.AddFiles("", linked)
	b.addOutput("-o")
}

// hipSPIRVLink links HIP's bitcode, lowers it with the runtime's own passes if
// there are any, and translates it into portable SPIR-V.
func (b *builder) hipSPIRVLink() {
	module := b.scratchFile("-link", "bc")
	if b.Trait(trait.SPIRVLinkHasOwnBitcodeFile) {
		b.linkBitcode(planner.File{Name: module})
	} else {
		b.start("llvm-link")
		b.run.AddFiles("", b.job.Inputs...)
		b.add("-o", module)
	}
	if plugin := b.Last("--hipspv-pass-plugin="); plugin.Value() != "" {
		b.start("opt")
		b.add(module)
		b.run.Add(plugin, "-load-pass-plugin", plugin.Value(), "-passes=hip-post-link-passes")
		module = b.scratchFile("-lower", "bc")
		b.add("-o", module)
	}
	b.start("llvm-spirv")
	if strings.HasSuffix(string(b.Target.Triple), "-chipstar") && b.Trait(trait.ChipStarLimitsExtensions) {
		if b.Target.Triple.Arch() == "spirv64" { // otherwise the triple names the version
			b.add("--spirv-max-version=1.2")
		}
		b.add("--spirv-ext=-all,+SPV_INTEL_function_pointers,+SPV_INTEL_subgroups")
	} else {
		b.add("--spirv-max-version=1.1", "--spirv-ext=+all")
	}
	b.add(module)
	b.addOutput("-o")
}

// spirvTranslator turns bitcode into SPIR-V, or SPIR-V's text into its binary form.
func (b *builder) spirvTranslator() {
	b.start("llvm-spirv")
	b.run.AddFiles("", b.job.Inputs...)
	if b.job.Inputs[0].Type == options.Assembly {
		b.add("-to-binary")
	}
	if b.job.Output().Type == options.Assembly {
		b.add("--spirv-tools-dis")
	}
	b.addOutput("-o")
}

func (b *builder) spirvAssembler() {
	b.start("spirv-as")
	b.run.AddFiles("", b.job.Inputs...)
	b.addOutput("-o")
}

func (b *builder) spirvLinker() {
	sycl, lto := b.Last("--sycl-link"), ltoOf(b.Query)
	withLTO := sycl == nil && lto.On() && b.Trait(trait.SPIRVLinksWithLTO)
	switch {
	case sycl != nil:
		b.start("clang-sycl-linker")
	case withLTO:
		b.start("llvm-lto")
	default:
		b.start("spirv-link")
	}
	if !b.Trait(trait.SPIRVLinksWithLTO) && sycl == nil {
		b.refuseBitcodeInputs()
	}
	b.linkerInputs()
	b.addOutput("-o")
	if withLTO {
		b.run.Add(lto.From, "-enable-lto-internalization=false")
	}
	if sycl != nil && b.Trait(trait.SYCLLinkerTakesVerbose) {
		b.handOn("-v")
	}
}

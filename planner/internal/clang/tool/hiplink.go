package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

const (
	internalizeSymbols = "-plugin-opt=-amdgpu-internalize-symbols"
	defaultPartitions  = "8"
)

// hipLinker is one tool for three steps, told apart by what they make: the fat
// binary, a host object that holds it, or the link of one device's code.
func (b *builder) hipLinker() {
	switch out := b.job.Output(); {
	case out.Type == options.HIPFatbin:
		b.hipFatBinary(out)
	case out.Type == options.Object && b.job.Inputs[0].Type == options.Image:
		b.fatBinaryObject()
	case b.tool == HIPSPVLinker:
		b.hipSPIRVLink()
	case out.Type == options.Bitcode:
		b.linkBitcode(out)
	case fact.IsAMDSPIRV(b.Target):
		b.amdSPIRVLink()
	default:
		b.codeObjectLink()
	}
}

// fatBinaryObject makes the fat binary, and assembles a stub that includes it.
func (b *builder) fatBinaryObject() {
	fatBinary := b.scratchFile("", "hipfb")
	if a := b.Last("-fhip-dump-offload-linker-script"); a != nil {
		b.Log.Advisef(diag.Unmodelled, "'%s' prints the stub that puts the fat binary into the host object; its text is not modelled", a)
	}
	b.hipFatBinary(planner.File{Name: fatBinary})
	host, stub := string(b.Host.Triple), b.scratchFile("", "mcin")
	if b.Trait(trait.FatBinaryObjectUsesClang) {
		b.start("clang")
		b.add("-target", host)
		b.addOutput("-o")
		b.add("-x", "assembler", stub, "-c")
		return
	}
	b.start("llvm-mc")
	b.add("-triple", host)
	b.addOutput("-o")
	b.add(stub, "--filetype=obj")
}

// linkBitcode joins the job's inputs into one module.
func (b *builder) linkBitcode(out planner.File) {
	b.start("llvm-link")
	b.run.Add(out.Arg, "-o", out.Name)
	b.run.AddFiles("", b.job.Inputs...)
}

// codeObjectLink links one architecture's code object. Its inputs may be
// bitcode, so lld is always given the options for generating code.
func (b *builder) codeObjectLink() {
	b.start("lld")
	if b.ltoNamesFiles() {
		b.codeObjectOptions()
	} else {
		b.shared("lld", b.codeObjectOptions)
	}
	b.addOutput("-o")
	b.run.AddFiles("", b.job.Inputs...)
	b.add("--no-whole-archive")
}

func (b *builder) codeObjectOptions() {
	b.Has("-L")    // Clang searches these for archives of device code
	b.Sanitizers() // Clang reports those that the GPU lacks even if it only links
	b.add("-flavor", "gnu", "-m", "elf64_amdgpu", "--no-undefined", "-shared", internalizeSymbols)
	b.run.AddIf(b.Peek("--hipstdpar"), "-plugin-opt=-amdgpu-enable-hipstdpar")
	b.ltoOptions(b.linker("ld.lld")) // lld runs whatever -fuse-ld= says, but is given that linker's options
	b.addFeatures("-plugin-opt=-mattr=")
	if lto := ltoOf(b.Query); lto.Mode == fact.ThinLTO {
		b.thinImportOptions("", lto.From)
	}
	for a := range b.Args.All("-mllvm") { // which Clang still calls unused if nothing is compiled
		if b.Trait(trait.HIPLinkTakesLLVMOptions) {
			b.addValue(pluginOpt, a)
		}
	}
	b.run.AddIf(b.Peek("-save-temps="), "-save-temps")
	b.compressDebugSections()
	b.add("--whole-archive")
	for a := range b.Where(isForDeviceLinker) { // whichever triple it names
		for _, word := range deviceLinkerWords(a) {
			if option, ok := strings.CutPrefix(word, "-mllvm="); ok && option != "" {
				word = "-plugin-opt=" + option
			}
			b.run.Add(a, word)
		}
	}
}

// isForDeviceLinker reports whether a is -Xoffload-linker, or a pattern's linker
// option, which is said that way where -Xarch_ does not reach the link.
func isForDeviceLinker(a *options.Arg) bool {
	return a.Is("-Xoffload-linker") || isScopedLinkerInput(a) && a.Scope.IsPattern()
}

func deviceLinkerWords(a *options.Arg) []string {
	if a.Is("-Xoffload-linker") {
		return a.Values[1:]
	}
	return a.LinkerWords()
}

func hasDefaultPartitions(q *fact.Query) bool {
	return q.DeviceOf(options.HIP) && q.Trait(trait.HIPLinkHasPartitions) && !q.Sees("-flto-partitions=")
}

// thinImportOptions makes ThinLTO import every callee, because an AMD code
// object cannot call into another module.
func (b *builder) thinImportOptions(prefix string, from *options.Arg) {
	prefix += "-plugin-opt="
	b.run.Add(from, prefix+"-force-import-all")
	if b.Trait(trait.ThinLinkLocalizesImports) {
		b.run.Add(from, prefix+"-avail-extern-to-local", prefix+"-avail-extern-gv-in-addrspace-to-local=3")
	}
}

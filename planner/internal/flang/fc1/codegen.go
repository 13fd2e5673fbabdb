package fc1

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/cc1"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// linkTime gives a device's job the host's kind of LTO, unless the release settles it for each target.
func linkTime(b *builder) {
	lto := fact.LTO(b.Session, b.Host, b.Args)
	if b.Target.Device && b.Trait(trait.FlangMarksDeviceJobs) && !b.Sees("-flto=", "-fno-lto") {
		lto = fact.LTO(b.Session, b.Target, b.Args)
	}
	if lto.On() {
		b.words.Add(lto.From, "-flto="+string(lto.Mode))
	}
	if lto.Mode == fact.ThinLTO && b.Trait(trait.FlangThinLTOIsUnfinished) {
		b.Log.Warnf("", "the option '-flto=thin' is a work in progress")
	}
	b.passIfOn("split-lto-unit")
	b.passSwitches("fat-lto-objects")
}

func processor(b *builder) {
	t := b.Target.Triple
	if cpu, from := b.CPU(); cpu != "" {
		b.words.Add(from, "-target-cpu", cpu)
	}
	if !t.IsPPC() && (!t.IsNVPTX() || b.Trait(trait.FlangNamesPTXVersion)) {
		for _, f := range b.Features() {
			b.words.AddFrom(f.From, "-target-feature", f.Text)
		}
	}
	switch {
	case t.IsAMDGPU():
		amdOptions(b)
	case t.IsNVPTX() && b.Trait(trait.FlangLinksLibdevice) && b.Target.Device && b.DeviceLibraries().On:
		b.words.Add(nil, "-mlink-builtin-bitcode", b.Toolkit().Join("nvvm/libdevice/libdevice.10.bc"))
	case t.IsX86():
		checkAPXFeatures(b)
		a := b.OneOf("-masm=", "intel", "att")
		b.words.AddIf(a, "-mllvm", "-x86-asm-syntax="+a.Value())
	}
	vectorLibrary(b)
	if a := b.Last("-mtune="); a != nil {
		b.words.Add(a, "-tune-cpu", a.Value())
	}
	b.passSwitches("verbose-asm atomic-ignore-denormal-mode atomic-fine-grained-memory atomic-remote-memory")
	shared(cc1.CodeModel)(b)
	if a := b.Peek("-mlarge-data-threshold="); a != nil && t.IsX86() && !b.IsTaken(a) {
		b.Take(a)
		b.Log.Warnf("unused-command-line-argument", "'mlarge-data-threshold=' only applies to medium and large code models")
	}
	if external := b.Switch("-fno-integrated-as", "-fintegrated-as", t.IsNVPTX()); b.Trait(trait.FlangNamesAssembler) {
		b.addOn(external, "-no-integrated-as")
	}
}

var apxFeatures = []string{"egpr", "push2pop2", "ppx", "ndd", "ccmp", "nf", "cf", "zu"}

func checkAPXFeatures(b *builder) {
	for a := range b.All("-mapx-features=", "-mno-apx-features=") {
		for _, name := range a.Values {
			if !slices.Contains(apxFeatures, name) && (name != "jmpabs" || !b.Trait(trait.FlangKnowsAbsoluteJumps)) {
				b.RefuseValue(a, name)
			}
		}
	}
}

func amdOptions(b *builder) {
	if version, a := b.CodeObjectVersion(); a != nil {
		b.pass(a)
		b.addOn(fact.Switch{On: b.Trait(trait.FlangTellsLLVMCodeObject), From: a}, "-mllvm", "--amdhsa-code-object-version="+strconv.Itoa(version))
	}
	b.Has("--rocm-path=", "--rocm-device-lib-path=")
	if p := b.Target.ID.Processor; b.Target.Device && p != nil && !p.SPIRV && b.DeviceLibraries().On && b.Trait(trait.FlangLinksROCm) {
		shared(cc1.ROCmLibraries)(b)
	}
}

// vectorLibraries names the libraries that only some processors have.
var vectorLibraries = [...]struct {
	names []string
	serve func(options.Triple) bool
}{
	{[]string{"SVML", "AMDLIBM", "LIBMVEC-X86"}, options.Triple.IsX86},
	{[]string{"SLEEF", "ArmPL"}, options.Triple.IsAArch64},
}

func vectorLibrary(b *builder) {
	a := b.Last("-fveclib=")
	b.pass(a)
	if a.Value() == "libmvec" && b.Target.Triple.IsGPU() {
		b.Unmodelled(a)
	}
	for _, row := range &vectorLibraries {
		if t := b.Target.Triple; slices.Contains(row.names, a.Value()) && !row.serve(t) {
			b.Log.Errorf("unsupported option '%s' for target '%s'", a.Value(), t.Arch())
		}
	}
}

// impliedBy resolves a pair of options, the first of which is also implied by others.
func (b *builder) impliedBy(on, off string, implies func(*options.Arg) bool) (s fact.Switch) {
	for a := range b.Where(func(a *options.Arg) bool { return a.Is(on, off) || implies(a) }) {
		s = fact.Switch{On: !a.Is(off), From: a}
	}
	return s
}

func isOfast(a *options.Arg) bool { return a.Is("-Ofast") }

func codeGeneration(b *builder) {
	b.addOn(b.impliedBy("-fstack-arrays", "-fno-stack-arrays", isOfast), "-fstack-arrays")
	if safe := b.Switch("-fsafe-trampoline", "-fno-safe-trampoline", false); safe.On && b.Target.Triple.IsGPU() {
		b.IgnoreForTarget(safe.From)
	} else {
		b.addOn(safe, "-fsafe-trampoline")
	}
	if b.Trait(trait.FlangOfastIgnoresParentheses) {
		b.addOn(b.impliedBy("-fno-protect-parens", "-fprotect-parens", isOfast), "-fno-protect-parens")
	}
	b.addOn(b.Switch("-funsafe-cray-pointers", "-fno-unsafe-cray-pointers", false), "-mmlir", "-unsafe-cray-pointers")
	b.passIfOn("experimental-loop-fusion", "real-sum-reassociation", "loop-interchange")
	vectorizers(b)
	loopVersions(b)
	if a := b.Last("-frepack-arrays-contiguity="); a != nil {
		b.OneOf(a.Name, "whole", "innermost")
	}
	b.passSwitches("unroll-loops repack-arrays stack-repack-arrays init-global-zero ppc-native-vector-element-order",
		"-flang-experimental-hlfir", "-flang-deprecated-no-hlfir", "-flang-experimental-integer-overflow", "-ftime-report",
		"-fdo-concurrent-to-openmp=", "-frepack-arrays-contiguity=", "-frelaxed-c-loc-checks")
	b.passIfOn("function-sections", "data-sections")
	b.pass(b.Last("-fcoarray"))
}

func vectorizers(b *builder) {
	if !b.Trait(trait.FlangVectorizes) {
		return
	}
	o := b.Optimization()
	choose := func(name string, byLevel bool) fact.Switch {
		s := b.Switch("-f"+name, "-fno-"+name, byLevel)
		if byLevel && (s.From == nil || s.From.Index < o.From.Index && b.Trait(trait.LevelOverridesNoVectorize)) {
			return fact.Switch{On: true, From: o.From}
		}
		return s
	}
	b.addOn(choose("vectorize", o.Speed() >= 2 && o.Level != "z"), "-vectorize-loops")
	b.addOn(choose("slp-vectorize", o.Speed() >= 2), "-vectorize-slp")
}

func loopVersions(b *builder) {
	const on, off = "-fversion-loops-for-stride", "-fno-version-loops-for-stride"
	s := b.Switch(on, off, false)
	if level := b.Peek("-O", "-O4", "-Ofast"); level != nil && (s.From == nil || s.From.Index < level.Index) {
		number, _ := strconv.Atoi(level.Value())
		s = fact.Switch{On: number >= 3 || !level.Is("-O"), From: level}
	}
	b.addOn(s, on)
}

func instructionSelection(b *builder) {
	switch s := b.Switch("-fglobal-isel", "-fno-global-isel", false); {
	case s.From == nil:
	case !s.On:
		b.words.Add(s.From, "-mllvm", "-global-isel=0")
	case b.Target.Triple.IsAArch64():
		b.Unmodelled(s.From)
	default:
		b.words.Add(s.From, "-mllvm", "-global-isel=1", "-mllvm", "-global-isel-abort=2")
		b.Log.Warnf("global-isel", "-fglobal-isel support for the '%s' architecture is incomplete", b.Target.Triple.Arch())
	}
}

func optimization(b *builder) {
	switch a := b.LastIn(class.Optimization); {
	case a.Is("-O4"):
		b.words.Add(a, "-O3")
		b.Log.Warnf("deprecated", "-O4 is equivalent to -O3")
	case a.Is("-Ofast"):
		b.words.Add(a, "-O3")
		same := "-O3 -ffast-math -fstack-arrays"
		if b.Trait(trait.FlangOfastIgnoresParentheses) {
			same += " -fno-protect-parens"
		}
		if b.Trait(trait.FlangOfastIsDeprecated) {
			b.Log.Warnf("deprecated-ofast", "argument '-Ofast' is deprecated; use '%s' for the same behavior, "+
				"or '-O3 -fstack-arrays' to enable only conforming optimizations", same)
		}
	default:
		b.pass(a)
	}
}

func overflow(b *builder) {
	for _, name := range [...]string{"wrapv", "wrapv-pointer"} {
		a := b.Last("-f"+name, "-fno-"+name, "-fstrict-overflow", "-fno-strict-overflow")
		b.addOn(fact.Switch{On: a.Is("-f"+name, "-fno-strict-overflow"), From: a}, "-f"+name)
	}
}

// debugKinds gives the kind of debug information that each level asks for.
var debugKinds = [...]struct{ level, kind string }{
	{"-gline-tables-only", "line-tables-only"}, {"-gline-directives-only", "line-directives-only"}, {"-g2", "constructor"}, {"-g3", "constructor"},
}

// debugInfo lets a level such as -g1 win wherever it stands, and then never looks at a plain -g.
func debugInfo(b *builder) {
	from, kind := b.LastIn(class.DebugLevel), ""
	for _, row := range &debugKinds {
		if from.Is(row.level) {
			kind = row.kind
		}
	}
	version, dwarf := b.DWARFVersion()
	if from == nil {
		if from = cmp.Or(b.Last("-g"), dwarf); from != nil {
			kind = "standalone"
		}
	}
	if kind != "" {
		b.words.Add(from, "-debug-info-kind="+kind)
	}
	if dwarf.Is("-gdwarf") && b.Target.Triple.IsNVPTX() {
		version = 2
	}
	b.words.AddIf(dwarf, "-dwarf-version="+strconv.Itoa(version))
	if kind != "" && b.Sees("-gsplit-dwarf", "-gsplit-dwarf=") {
		splitDebugInfo(b)
	}
	if s := b.Switch("-fdebug-info-for-profiling", "-fno-debug-info-for-profiling", false); s.On && b.supportsDebugOption(s.From) {
		b.pass(s.From)
	}
}

func splitDebugInfo(b *builder) {
	mode, a := b.Fission()
	if mode == fact.NoFission || !b.supportsDebugOption(a) || b.Target.Triple.IsGPU() {
		return
	}
	if out := b.job.Output().Type; out == options.Assembly || out == options.IR || out == options.LTOIR {
		return
	}
	name := planner.Stem(b.job.Source) + ".dwo"
	if prefix, ok := b.DumpDir(); ok {
		name = prefix + name
	} else if out := b.Peek("-o"); out != nil && b.Global("-c") != nil {
		name = strings.TrimSuffix(out.Value(), path.Ext(out.Value())) + ".dwo"
	}
	if mode == fact.SingleFile {
		b.Unmodelled(a)
	}
	b.words.Add(a, "-split-dwarf-file", name, "-split-dwarf-output", name)
}

func (b *builder) supportsDebugOption(a *options.Arg) bool {
	if t := b.Target.Triple; t.IsNVPTX() {
		b.Log.Warnf("unsupported-target-opt", "debug information option '%s' is not supported for target '%s'", a, t)
		return false
	}
	return true
}

package cc1

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

func languageStandard(b *builder) {
	switch a := b.Last("-std=", "-ansi"); {
	case a.Is("-ansi") && isCXX(b):
		b.add(a, "-std=c++98")
	case a.Is("-ansi"):
		b.add(a, "-std=c89")
	case a != nil:
		b.pass(a)
	case needsCXX17(b) && isCXX(b):
		b.add(nil, "-std=c++17")
	}
	// A standard that comes later decides about trigraphs itself.
	if a := b.Last("-std=", "-ansi", "-ftrigraphs", "-fno-trigraphs"); a.Is("-ftrigraphs", "-fno-trigraphs") {
		b.pass(a)
	}
}

// namedModules serves the modules of C++20. The long tail has those of -fmodules.
func namedModules(b *builder) {
	if !b.Sees("-fmodules") {
		b.only(isCXX(b) && isCXX20(b.Peek("-std=").Value()), moduleFileRules)
		b.Has("-fmodule-file=")
		b.overlook("-fmodule-output", "-fmodule-output=")
	}
}

var moduleFileRules = rules{every{"-fmodule-file="}, every{"-fprebuilt-module-path="}}

// characterSets accepts the one encoding that Clang has.
func characterSets(b *builder) {
	for _, a := range present(b.Last("-finput-charset="), b.Last("-fexec-charset=")) {
		if !strings.EqualFold(a.Value(), "utf-8") {
			b.RefuseInvalid(a)
		}
	}
}

var limitRules = rules{
	lastOfEach{"-ftemplate-depth=", "-fconstexpr-depth=", "-fconstexpr-steps="},
	valueAfter{"-fbracket-depth=", "-fbracket-depth"},
	lastOfEach{"-fconstexpr-backtrace-limit=", "-fmacro-backtrace-limit=", "-ftemplate-backtrace-limit="},
	valueAfter{"-ferror-limit=", "-ferror-limit"},
}

var languageRules = rules{
	step(builtins),
	step(namedModules),
	step(characterSets),
	changes{"-fno-elide-constructors", "-felide-constructors"},
	when{isCXX, step(typeInformation)},
	step(characterSign),
	step(microsoft),
	step(overflow),
	step(microsoftDialect),
	step(inlining),
	step(exceptions),
	last{"-fsized-deallocation", "-fno-sized-deallocation"},
	changes{"-fcommon", "-fno-common"},
}

func builtins(b *builder) {
	all := b.Switch("-fbuiltin", "-fno-builtin", true)
	b.addOff(all, "-fno-builtin")
	for a := range b.All("-fno-builtin-") {
		if all.On && !b.freestanding().On {
			b.pass(a)
		}
	}
}

func typeInformation(b *builder) { b.addOff(b.RTTI(), "-fno-rtti") }

// characterSign gives a GPU the host's char, since both sides share their types.
func characterSign(b *builder) {
	t := b.Target.Triple
	if isKernelSide(b) || b.DeviceOf(b.seesOtherSide()) && b.Trait(trait.EveryModelHasAuxTriple) {
		t = b.Host.Triple
	}
	a := b.Last("-fsigned-char", "-fno-signed-char", "-funsigned-char", "-fno-unsigned-char")
	if a.Is("-funsigned-char", "-fno-signed-char") || a == nil && (t.IsAArch64() || t.IsPPC()) && !t.IsMSVC() {
		b.add(a, "-fno-signed-char")
	}
}

// microsoftSwitches returns whether Microsoft's extensions and bugs are followed.
// CUDA and HIP follow the host, whose headers they read.
func (b *builder) microsoftSwitches() (extensions, compatibility fact.Switch) {
	windows := b.followsMSVC()
	extensions = b.Switch("-fms-extensions", "-fno-ms-extensions", windows)
	return extensions, b.Switch("-fms-compatibility", "-fno-ms-compatibility", windows && extensions.On)
}

func (b *builder) followsMSVC() bool {
	sycl := b.DeviceOf(options.SYCL) && b.Trait(trait.EveryModelHasAuxTriple)
	return isMSVC(b) || b.Host.Triple.IsMSVC() && (isKernelSide(b) || sycl)
}

func microsoft(b *builder) {
	extensions, compatibility := b.microsoftSwitches()
	b.addOn(extensions, "-fms-extensions")
	b.addOn(compatibility, "-fms-compatibility")
}

func microsoftDialect(b *builder) {
	b.only(b.Trait(trait.MicrosoftModeWraps), step(anonymousStructures))
	standard := b.Peek("-std=", "-ansi")
	if b.followsMSVC() && isCXX(b) && standard == nil && !needsCXX17(b) {
		b.add(nil, "-std=c++14")
	}
	modern := isCXX(b) && isCXX20(standard.Value())
	delayed := b.Switch("-fdelayed-template-parsing", "-fno-delayed-template-parsing", b.followsMSVC() && !modern)
	if delayed.On && modern {
		b.Log.Warnf("delayed-template-parsing-in-cxx20", "-fdelayed-template-parsing is deprecated after C++20")
	}
	b.addOn(delayed, "-fdelayed-template-parsing")
}

func anonymousStructures(b *builder) {
	switch a := b.Last("-fms-anonymous-structs", "-fno-ms-anonymous-structs", "-fms-extensions", "-fno-ms-extensions", "-fms-compatibility", "-fno-ms-compatibility"); {
	case a == nil:
	case strings.HasPrefix(a.Name, "-fno-"):
		b.add(a, "-fno-ms-anonymous-structs")
	default:
		b.add(a, "-fms-anonymous-structs")
	}
}

func isCXX20(standard string) bool {
	return len(standard) > 4 && standard[len(standard)-4:len(standard)-1] == "++2" || standard == "c++latest"
}

// overflow says whether signed integers and pointers wrap around.
func overflow(b *builder) {
	_, dialect := b.microsoftSwitches()
	dialect.On = dialect.On && b.Trait(trait.MicrosoftModeWraps)
	integers, pointers := b.Wrapping(dialect)
	b.addOn(integers, "-fwrapv")
	b.addOn(pointers, "-fwrapv-pointer")
}

func inlining(b *builder) {
	all := b.Switch("-finline", "-fno-inline", true)
	b.addOff(all, "-fno-inline")
	if a := b.Last("-finline-functions", "-finline-hint-functions", "-fno-inline-functions"); all.From == nil {
		b.pass(a)
	}
}

// exceptions turns on C++ exceptions, and the tables that C needs to let them pass.
func exceptions(b *builder) {
	tables := b.Switch("-fexceptions", "-fno-exceptions", false)
	if !isCXX(b) {
		b.overlook("-fcxx-exceptions", "-fno-cxx-exceptions")
		b.addOn(tables, "-fexceptions")
		return
	}
	a := b.Last("-fcxx-exceptions", "-fno-cxx-exceptions", "-fexceptions", "-fno-exceptions")
	byDefault := isCPU(b) || b.Target.Device || !b.Trait(trait.DirectGPUHasNoExceptions)
	if a.Is("-fcxx-exceptions", "-fexceptions") || a == nil && byDefault {
		b.add(a, "-fcxx-exceptions", "-fexceptions")
	} else {
		b.addOn(tables, "-fexceptions")
	}
}

var openCLRules = rules{
	step(openCLVersion),
	lastOfEach{
		"-cl-opt-disable", "-cl-strict-aliasing", "-cl-single-precision-constant", "-cl-finite-math-only",
		"-cl-kernel-arg-info", "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math", "-cl-mad-enable",
		"-cl-no-signed-zeros", "-cl-fp32-correctly-rounded-divide-sqrt",
	},
}

func openCLVersion(b *builder) {
	if a := b.Last("-cl-std="); a != nil {
		b.pass(a)
	} else if a := b.Last("-cl-ext="); a != nil {
		b.add(a, "-cl-ext="+a.Value())
	}
	b.Has("-cl-ext=")
	if b.Trait(trait.OpenCLFiniteMathReachesBackend) {
		b.addIf(b.Last("-cl-finite-math-only"), "-menable-no-infs", "-menable-no-nans")
	}
}

func openCL(b *builder) {
	openCLRules.apply(b)
	if b.overlook("-cl-no-stdinc"); getsOpenCLBuiltins(b) && !b.Has("-cl-no-stdinc") {
		b.add(nil, "-finclude-default-header", "-fdeclare-opencl-builtins")
	}
}

func getsOpenCLBuiltins(b *builder) bool {
	switch b.in {
	case options.OpenCL, options.OpenCLCXX:
		return true
	case options.PreprocessedOpenCL, options.PreprocessedOpenCLCXX:
		return b.Trait(trait.PreprocessedOpenCLGetsBuiltins)
	}
	return b.Sees("-cl-std=") && preprocesses(b)
}

package tool

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// gnuLinkerWords adds the words of a link for Linux, without those that describe
// the machine: the C runtime, the system's folders and Clang's own libraries.
func (b *builder) gnuLinkerWords() {
	b.addValue("--sysroot=", b.Last("--sysroot="))
	grouped := b.Trait(trait.LinkerGroupsSymbolOptions)
	if b.Trait(trait.LinkerTakesPIEFirst) {
		b.positionIndependence()
		b.run.AddIf(b.Last("-rdynamic"), "-export-dynamic")
	}
	if !grouped {
		b.run.AddIf(b.Last("-s"), "-s")
	}
	if b.Target.Triple.IsAArch64() {
		b.run.AddIf(winner(b.Query, "-mbig-endian", "-mlittle-endian"), "-EB")
	}
	b.outputKind()
	b.addOutput("-o")
	if grouped {
		b.handOn("-s", "-t", "-u")
		b.handOn("-L")
	} else {
		b.handOn("-L", "-u")
	}
	if ltoOf(b.Query).On() {
		b.ltoOptions(b.linker("ld"))
	}
	b.hoistNoDemangle()
	b.sanitizerRuntimes()
	b.compressDebugSections()
	b.linkerInputs()
	b.offloadRuntimes()
	b.run.AddIf(b.profileRuntime(), "-u__llvm_profile_runtime")
	b.defaultLibraries()
	if !grouped && b.Trait(trait.LinkerTakesTrace) {
		b.handOn("-T", "-t")
	} else {
		b.handOn("-T")
	}
}

// outputKind says whether to make a program, a library or one large object, and
// whether it is static or position-independent.
func (b *builder) outputKind() {
	static, exports := b.Last("-static"), b.Last("-rdynamic")
	pieFirst := b.Trait(trait.LinkerTakesPIEFirst)
	b.run.AddIf(b.Last("-shared"), "-shared")
	switch {
	case b.Sees("-static-pie"):
	case static != nil:
		b.run.Add(static, "-static")
	case pieFirst || !b.Sees("-r"):
		b.run.AddIf(exports, "-export-dynamic")
	}
	if !pieFirst {
		b.positionIndependence()
	}
}

func (b *builder) positionIndependence() {
	pie := b.Switch("-pie", "-no-pie", true)
	if staticPIE := b.Last("-static-pie"); staticPIE != nil {
		if b.Sees("-no-pie") {
			b.Log.Errorf("cannot specify 'nopie' along with 'static-pie'")
		}
		b.run.Add(staticPIE, "-static", "-pie", "--no-dynamic-linker", "-z", "text")
	} else if pie.On && !b.Sees("-shared", "-static", "-r") {
		b.run.Add(pie.From, "-pie")
	}
}

// defaultLibraries adds the libraries that follow the user's inputs.
func (b *builder) defaultLibraries() {
	// These only choose among the words that are left out.
	b.Has("-nostartfiles", "-nolibc", "-pthread", "-pthreads", "-no-pthread", "-static-libgcc", "-shared-libgcc",
		"-static-libstdc++", "-static-openmp", "-nostdlib++", "-stdlib=", "-rtlib=", "-unwindlib=")
	if b.Has("-nostdlib", "-nodefaultlibs", "-r") {
		return
	}
	if b.CXXMode {
		b.cxxLibrary()
	}
	if b.Mode != nil {
		b.run = append(b.run, b.Mode.Runtime(b.job)...)
	}
	b.openMPRuntimes()
	if a := b.Peek("-fveclib="); a.Value() == "ArmPL" && b.Trait(trait.LinksArmMathLibrary) {
		b.run.Add(a, "--push-state", "-lamath", "--pop-state")
	}
	b.unwinder()
	b.run.AddIf(b.Peek("-fsplit-stack"), "--wrap=pthread_create")
	if !b.Sees("-static", "-static-pie") { // a static link puts its libraries in a group instead
		b.unwinder()
	}
}

// staticIf adds libraries that an option, if it is there, asks to link statically.
func (b *builder) staticIf(option string, libraries func()) {
	a := b.Last(option)
	if b.Sees("-static") {
		a = nil
	}
	b.run.AddIf(a, "-Bstatic")
	libraries()
	b.run.AddIf(a, "-Bdynamic")
}

func (b *builder) cxxLibrary() {
	if b.Sees("-nostdlib++") {
		return
	}
	b.staticIf("-static-libstdc++", func() {
		if b.usesLibCXX() {
			b.addLibCXX(b.Last("-stdlib="))
		}
	})
}

func (b *builder) usesLibCXX() bool {
	return b.libraryChoice("-stdlib=", "library", "libstdc++", "libc++") == "libc++"
}

func (b *builder) addLibCXX(from *options.Arg) {
	b.run.Add(from, "-lc++")
	b.run.AddIf(b.Peek("-fexperimental-library"), "-lc++experimental")
}

// libraryChoice returns the library that an option names, or "" for the platform's own.
func (b *builder) libraryChoice(option, kind string, choices ...string) string {
	a := b.Last(option)
	if slices.Contains(choices, a.Value()) {
		return a.Value()
	}
	if a != nil && a.Value() != "platform" {
		b.Log.Errorf("invalid %s name in argument '%s'", kind, fact.Echo(a)).
			Notef("the names are %s and platform", strings.Join(choices, ", "))
	}
	return ""
}

// unwinder adds LLVM's unwinder. GCC's is among the words that are left out.
func (b *builder) unwinder() {
	runtime := b.libraryChoice("-rtlib=", "runtime library", "libgcc", "compiler-rt")
	if b.libraryChoice("-unwindlib=", "unwind library", "libgcc", "libunwind", "none", "") != "libunwind" {
		return
	}
	switch from := b.Last("-unwindlib="); {
	case runtime != "compiler-rt":
		b.Log.Errorf("--rtlib=libgcc requires --unwindlib=libgcc").Notef("add --rtlib=compiler-rt to use libunwind")
	case b.Sees("-static-libgcc", "-static", "-static-pie"):
		b.run.Add(from, "-l:libunwind.a")
	case b.Sees("-shared-libgcc"):
		b.run.Add(from, "-l:libunwind.so")
	default:
		b.run.Add(from, "-lunwind")
	}
}

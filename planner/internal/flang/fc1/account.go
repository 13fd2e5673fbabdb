package fc1

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// account deals with the options that no step has taken. One that stands in
// none of the lists below has an effect that offdrv does not know.
func account(b *builder) {
	b.Has(silent...)
	if b.Trait(trait.FlangReportsRemovals) {
		b.LeaveUnread("--no-offload-arch=")
	}
	if len(b.Targets) > 0 && b.Trait(trait.FlangOffloadReadsLibraryFlags) {
		b.Has("--offloadlib", "--no-offloadlib", "--rocm-path=", "--rocm-device-lib-path=")
	}
	if len(b.Targets) > 0 && b.Trait(trait.FlangDevicesReadCodeObject) {
		b.Has("-mcode-object-version=")
	}
	for _, a := range b.Untaken() {
		switch name := strings.TrimPrefix(strings.TrimPrefix(a.Name, "-fno-"), "-f"); {
		case slices.Contains(gccOptimizations, name):
			b.Take(a)
			b.Log.Warnf("ignored-optimization-argument", "optimization flag '%s' is not supported", a)
		case a.Is("-moutline-atomics", "-mno-outline-atomics") && !b.Target.Triple.IsAArch64():
			b.Take(a)
			b.Ignore(a, "'%s' does not support '%s'; flag ignored", b.Target.Triple.Arch(), a)
		case a.Is("-fropi", "-frwpi", "-nopie", "-m32", "-maix32", "-maix64") && b.Host.Triple.IsX86():
			b.RefuseForTarget(a.Name)
		case a.Is("-mevex512", "-mno-evex512"):
			b.Notice(a, job.Unexplained)
		case a.Is(elsewhere...), a.In(class.Link), strings.HasPrefix(name, "openmp-"), b.Used(a):
		case a.In(class.TargetSpecific) && b.Target.Triple.IsX86():
		default:
			b.Notice(a, job.Unexplained)
		}
	}
}

// silent are the options that every compile looks at, and that add no word to it.
var silent = []string{"-v", "--sysroot=", "--gcc-toolchain=", "--gcc-triple=", "-B", "-resource-dir", "-nostdlib", "-nodefaultlibs",
	"-frecord-command-line", "-fno-record-command-line", "-grecord-command-line", "-gno-record-command-line", "-fno-ropi", "-fno-rwpi",
	"-gsplit-dwarf", "-gsplit-dwarf="}

// elsewhere are the options that other jobs take, or that the driver reports as unused.
var elsewhere = []string{
	"-c", "-S", "-E", "-fsyntax-only", "--offload-arch=", "--no-offload-arch=", "-P", "-D", "-U", "-I", "-cpp", "-nocpp", "-dM", "-g",
	"--offloadlib", "--no-offloadlib", "--rocm-path=", "--rocm-device-lib-path=", "-mcode-object-version=", "-gpulibc", "-nogpulibc",
	"-fuse-ld=", "-rtlib=", "-pthread", "-no-pthread", "-no-pie", "-frtlib-add-rpath", "-fno-rtlib-add-rpath", "-flto-partitions=",
	"-gno-split-dwarf", "-march=", "-mcpu=", "-masm=",
	"-Wall", "-isysroot", "-fms-runtime-lib=", "-ftime-report-json", "-mprefer-vector-width=", "-mmacos-version-min=",
	"-fdisable-integer-2", "-fdisable-integer-16", "-fdisable-real-3", "-fdisable-real-10",
	"-fno-d-lines-as-code", "-fno-d-lines-as-comments", "-fno-implicit-none-ext", "-mlsx", "-mno-lsx", "-mlasx", "-mno-lasx",
}

// gccOptimizations are the names, after -f or -fno-, of GCC's passes that the driver knows and does not have.
var gccOptimizations = []string{
	"align-jumps", "align-jumps=", "align-labels", "align-labels=", "align-loops", "branch-count-reg", "caller-saves", "default-inline",
	"defer-pop", "devirtualize", "expensive-optimizations", "float-store", "gcse", "gcse-after-reload", "gcse-las", "gcse-sm",
	"inline-functions-called-once", "inline-limit", "inline-limit=", "inline-small-functions", "ipa-cp", "ivopts", "keep-inline-functions",
	"merge-constants", "modulo-sched", "modulo-sched-allow-regmoves", "peel-loops", "prefetch-loop-arrays", "profile-correction",
	"profile-values", "rename-registers", "reorder-blocks", "schedule-insns", "schedule-insns2", "signaling-nans",
	"single-precision-constant", "strength-reduce", "tracer", "tree-dce", "tree-ter", "tree-vrp", "unit-at-a-time", "unroll-all-loops",
	"unsafe-loop-optimizations", "unswitch-loops", "use-linker-plugin", "variable-expansion-in-unroller", "vect-cost-model", "web", "whole-program",
}

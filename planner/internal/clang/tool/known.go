package tool

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
)

// Owns reports whether an option means something to these tools alone, so that
// no compiler job needs to account for it.
func Owns(a *options.Arg) bool {
	return a.Is("-fuse-ld=", "--ld-path=", "-rtlib=", "-unwindlib=", "-Xoffload-linker", "-Xoffload-compiler",
		"--offload-jobs=", "-flto-partitions=", "--sycl-link")
}

// Models reports whether these tools do with an option all that Clang's do,
// which in many commands is nothing. What it does to the compiler is left open.
func Models(a *options.Arg) bool {
	if Owns(a) || a.Is(modelledOptions...) || a.Is(instrumentationOptions...) || a.In(class.Debug|class.AMDGPUFeature) || isGeneralDeviceOption(a) {
		return true
	}
	for _, row := range deviceCompilerOptions {
		if a.Is(row.names...) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(passSwitches[:], sectionSwitches[:], threadSwitches[:], metadataSwitches[:]),
		func(s ltoSwitch) bool { return a.Is("-f"+s.name, "-fno-"+s.name) })
}

// modelledOptions lists those that stand in none of the other tables.
var modelledOptions = []string{
	"-mllvm", "-fopenmp", "-fopenmp=", "-fno-openmp", "--offloadlib", "--no-offloadlib", "--offload-arch=",
	"-nostdlib", "-nodefaultlibs", "-nostdlib++", "-nostartfiles", "-shared", "-pie", "-no-pie", "-static-pie", "-rdynamic",
	"-s", "-t", "-u", "-T", "-static-libstdc++", "-static-openmp", "-fsplit-stack", "-frtlib-add-rpath", "-fno-rtlib-add-rpath",
	"-fsanitize-stats", "-fsanitize-cfi-cross-dso", "-fcs-profile-generate", "-fcs-profile-generate=", "-fprofile-use=",
	"-fprofile-instr-use", "-fprofile-instr-use=", "-fprofile-sample-use=", "-fveclib=", "-ffat-lto-objects", "-flto-jobs=",
	"-fcrash-diagnostics-dir=", "-fdiagnostics-show-hotness", "-fdiagnostics-hotness-threshold=", "-save-stats=",
	"-mtls-dialect=", "-moutline", "-mno-outline", "-mbranches-within-32B-boundaries",
	"--hipstdpar", "-foffload-via-llvm", "--hip-version=",
	"--gcc-toolchain=", "--gcc-install-dir=", "--gcc-triple=", "--cuda-path-ignore-env", "-fprofile-arcs", "-pg", // these move only words that are left out
}

package cc1

import (
	"strconv"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// deviceRules are what each kind of GPU job adds of its own.
var deviceRules = rules{
	when{isAMDHIP, rules{
		always{"-fcuda-is-device"},
		byDefault{"-fno-gpu-rdc", "-fgpu-rdc", "-mllvm", "-amdgpu-internalize-symbols"}, // only other files need what no kernel uses
		last{"--gpu-max-threads-per-block="},
	}},
	when{isAMDOpenMP, within{trait.OpenMPActsAsCUDAOnAMD, always{"-fcuda-is-device"}}},
	when{isAMDButNotHIP, within{trait.OpenMPActsAsHIPOnAMD, last{"--gpu-max-threads-per-block="}}},
	when{isPortableHIP, always{"-fcuda-is-device", "-mllvm", "-vectorize-loops=false", "-mllvm", "-vectorize-slp=false"}},
	step(hideSymbols),
	step(deferOptimization),
	step(rocmLibraries),
	when{usesToolkit, rules{step(cudaDevice), step(libdevice)}},
	when{isOpenMPOnSPIRV, valueAfter{"--libomptarget-spirv-bc-path=", "-mlink-builtin-bitcode"}},
	step(globalConstructors),
	within{trait.CompilesCheckOffloadJobs, step(checkOffloadJobs)},
}

func isAMDHIP(b *builder) bool       { return isHIPDevice(b) && fact.IsAMD(b.Target.Triple) }
func isAMDOpenMP(b *builder) bool    { return b.DeviceOf(options.OpenMP) && fact.IsAMD(b.Target.Triple) }
func isAMDButNotHIP(b *builder) bool { return fact.IsAMD(b.Target.Triple) && !isHIPDevice(b) }
func isPortableHIP(b *builder) bool {
	return isHIPDevice(b) && isSPIRV(b) && !fact.IsAMD(b.Target.Triple)
}

func isOpenMPOnSPIRV(b *builder) bool {
	return b.DeviceOf(options.OpenMP) && isSPIRV(b) && !b.Target.Triple.IsAMDSPIRV() && b.DeviceLibraries().On
}

func takesAMDOptions(b *builder) bool {
	return isAMDGPU(b) || b.Target.Triple.IsAMDSPIRV() && b.Trait(trait.AMDSPIRVIsAnAMDTarget)
}

func usesToolkit(b *builder) bool {
	return b.DeviceOf(options.CUDA) || b.Target.Device && isNVPTX(b)
}

func targetWarnings(b *builder) {
	if fact.IsAMD(b.Target.Triple) && !b.Generic() && b.Trait(trait.AMDRefusesMisalignedAtomics) {
		b.add(nil, "-Werror=atomic-alignment")
	}
	if isSPIRV(b) {
		b.add(nil, "-Wspir-compat")
	}
}

func codeObjectVersion(b *builder) {
	b.only(takesAMDOptions(b), step(func(b *builder) {
		if version, a := b.CodeObjectVersion(); a != nil {
			text := strconv.Itoa(version)
			if !b.assembler {
				b.add(a, "-mcode-object-version="+text)
			}
			b.add(a, "-mllvm", "--amdhsa-code-object-version="+text)
		}
	}))
}

func printfKind(b *builder) {
	if a := b.Last("-mprintf-kind="); a != nil && isHIPDevice(b) {
		b.add(a, "-mprintf-kind="+a.Value(), "-Werror=format-invalid-specifier")
	}
}

// hideSymbols makes hidden visibility the default where code is never interposed.
func hideSymbols(b *builder) {
	var hidden bool
	switch t := b.Target.Triple; {
	case t.IsAMDSPIRV() && b.Trait(trait.AMDSPIRVIsAnAMDTarget), b.Generic():
	case b.DeviceOf(options.OpenMP):
		hidden = fact.IsAMD(t) && b.Trait(trait.OpenMPActsAsHIPOnAMD)
	default:
		hidden = fact.IsAMD(t) || isPortableHIP(b)
	}
	if hidden && !b.Sees("-fvisibility=", "-fvisibility-ms-compat") {
		b.add(nil, "-fvisibility=hidden", "-fapply-global-visibility-to-externs")
	}
}

// deferOptimization leaves AMD's SPIR-V to be optimised when it is loaded.
func deferOptimization(b *builder) {
	if !b.Target.Triple.IsAMDSPIRV() || b.DeviceOf(options.OpenMP) && !b.Trait(trait.OpenMPActsAsHIPOnAMD) {
		return
	}
	if isHIPDevice(b) {
		b.add(nil, "-fembed-bitcode=marker")
	}
	switch {
	case b.Trait(trait.AMDSPIRVIsAnAMDTarget), b.Trait(trait.AMDSPIRVSkipsPasses) && !b.Target.Device:
		b.add(nil, "-disable-llvm-optzns")
	case b.Trait(trait.AMDSPIRVSkipsPasses):
		b.add(nil, "-disable-llvm-passes")
	}
}

func cudaDevice(b *builder) {
	if b.DeviceOf(options.CUDA) || b.Trait(trait.OpenMPActsAsCUDAOnNVPTX) {
		b.add(nil, "-fcuda-is-device", "-mllvm", "-enable-memcpyopt-without-libcalls")
	}
}

func libdevice(b *builder) {
	if !b.DeviceOf(options.CUDA) || b.Enabled("--offload-inc", "--no-offload-inc", true) { // otherwise ptxas is the first to need it
		b.CheckToolkit()
	}
	// OpenMP's assembly is meant to be read, so nothing is linked into it.
	linked := b.DeviceLibraries().On && !(b.DeviceOf(options.OpenMP) && b.Sees("-S"))
	b.only(linked || b.Trait(trait.ShortPointersNeedNoLibdevice), becomes{"-fcuda-short-ptr", "-fno-cuda-short-ptr", "-mllvm", "--nvptx-short-ptr"})
	if !linked {
		return
	}
	t := b.Toolkit()
	b.add(t.From, "-mlink-builtin-bitcode", t.Join("nvvm/libdevice/libdevice.10.bc"))
	if b.viaLLVM().On {
		return
	}
	toolkitVersion(b)
	if a := b.Last("--libomptarget-nvptx-bc-path="); a != nil && b.DeviceOf(options.OpenMP) {
		b.add(a, "-mlink-builtin-bitcode", a.Value())
	}
}

func toolkitVersion(b *builder) {
	b.add(nil, "-target-sdk-version="+b.Toolkit().Version.String())
}

func globalConstructors(b *builder) {
	if isNVPTX(b) && !b.Target.Device && !b.Generic() && b.Trait(trait.NVPTXLowersConstructorsOnRequest) {
		b.add(nil, "-mllvm", "--nvptx-lower-global-ctor-dtor")
	}
}

func checkOffloadJobs(b *builder) {
	if b.Target.Arch == "" {
		return
	}
	if jobs, a := b.OffloadJobs(); a != nil && jobs == "" {
		b.RefuseInteger(a)
	}
}

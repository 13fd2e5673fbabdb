package trait

import "github.com/offdrv/offdrv/options/release"

// The traits of nvcc's command line.
const (
	// NVCCLTOArchNeedsDC: -arch=lto_80 is refused without -dc.
	NVCCLTOArchNeedsDC = release.NVCC124 - 1
	// NVCCWarnsOfSilencedErrors: -w with -Werror draws a warning.
	NVCCWarnsOfSilencedErrors = ^(release.NVCC131 - 1)
)

// The traits of nvcc's jobs.
const (
	// NVCCOptiXLacksInt128: cicc is told that OptiX has no 128-bit integers.
	NVCCOptiXLacksInt128 = release.NVCC126 - 1
	// NVCCLinksVariants: nvlink is told sm_90a, and not sm_90.
	NVCCLinksVariants = ^(release.NVCC128 - 1)
	// NVCCDoublesVariantSuffix: a link for no real arch tells nvlink compute_90aa.
	NVCCDoublesVariantSuffix = release.NVCC128
	// NVCCPassesFastCompileOff: -Ofc=0 reaches the tools.
	NVCCPassesFastCompileOff = ^(release.NVCC128 - 1)
	// NVCCHasFastCompileLevels: -Ofc has levels between 0 and max, and -G drops it.
	NVCCHasFastCompileLevels = ^(release.NVCC129 - 1)
	// NVCCSplitsAssembly: -split-compile reaches ptxas.
	NVCCSplitsAssembly = ^(release.NVCC129 - 1)
	// NVCCDefinesVariantMacros: __CUDA_ARCH_SPECIFIC__ and __CUDA_ARCH_FAMILY_SPECIFIC__ are defined.
	NVCCDefinesVariantMacros = ^(release.NVCC129 - 1)
	// NVCCChecksPTX: from compute_90 on, ptxas checks PTX that no machine code is made from.
	NVCCChecksPTX = ^(release.NVCC129 - 1)
	// NVCCChecksAllPTX: it also checks the PTX of variants, and that of -ptx.
	NVCCChecksAllPTX = ^(release.NVCC130 - 1)
	// NVCCHidesKernels: by default kernels have hidden visibility, and their templates static stubs.
	NVCCHidesKernels = ^(release.NVCC130 - 1)
	// NVCCHasTileCode: the front ends are told which of the two kinds of kernel to compile.
	NVCCHasTileCode = ^(release.NVCC133 - 1)
	// NVCCRenamesCrossCalls: the front end has other names for calls across execution spaces.
	NVCCRenamesCrossCalls = ^(release.NVCC131 - 1)
)

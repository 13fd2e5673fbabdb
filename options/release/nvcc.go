package release

// An NVCCSet is a set of nvcc's releases, as a [Set] is of Clang's. Bit i stands
// for the i-th release, so nvcc121-1 is all before 12.1, and its complement is
// 12.1 and all later ones.
type NVCCSet uint32

const (
	nvcc120 NVCCSet = 1 << iota
	nvcc121
	nvcc122
	nvcc124
	nvcc126
	nvcc128
	nvcc129
	nvcc130
	nvcc131
	nvcc132
)

var nvccProfiles = [...]Profile{
	{Family: NVCC, Number: 12, Minor: 0, Version: "12.0", DefaultNVIDIAArch: "sm_52", nvcc: nvcc120},
	{Family: NVCC, Number: 12, Minor: 1, Version: "12.1", DefaultNVIDIAArch: "sm_52", nvcc: nvcc121},
	{Family: NVCC, Number: 12, Minor: 2, Version: "12.2", DefaultNVIDIAArch: "sm_52", nvcc: nvcc122},
	{Family: NVCC, Number: 12, Minor: 4, Version: "12.4", DefaultNVIDIAArch: "sm_52", nvcc: nvcc124},
	{Family: NVCC, Number: 12, Minor: 6, Version: "12.6", DefaultNVIDIAArch: "sm_52", nvcc: nvcc126},
	{Family: NVCC, Number: 12, Minor: 8, Version: "12.8", DefaultNVIDIAArch: "sm_52", nvcc: nvcc128},
	{Family: NVCC, Number: 12, Minor: 9, Version: "12.9", DefaultNVIDIAArch: "sm_52", nvcc: nvcc129},
	{Family: NVCC, Number: 13, Minor: 0, Version: "13.0", DefaultNVIDIAArch: "sm_75", nvcc: nvcc130},
	{Family: NVCC, Number: 13, Minor: 1, Version: "13.1", DefaultNVIDIAArch: "sm_75", nvcc: nvcc131},
	{Family: NVCC, Number: 13, Minor: 2, Version: "13.2", DefaultNVIDIAArch: "sm_75", nvcc: nvcc132},
}

// HasNVCC reports whether the release is one of nvcc's with a trait, or is in a table row's set.
func (p *Profile) HasNVCC(s NVCCSet) bool { return p.nvcc&s != 0 }

// The traits of nvcc's command line.
const (
	// NVCCGroupsInBrackets: in every list, square brackets hide commas and are removed.
	NVCCGroupsInBrackets = nvcc121 - 1
	// NVCCRefusesLTOWithEWP: -dlto is refused with -ewp.
	NVCCRefusesLTOWithEWP = ^(nvcc122 - 1)
	// NVCCLTOArchNeedsDC: -arch=lto_80 is refused without -dc.
	NVCCLTOArchNeedsDC = nvcc124 - 1
	// NVCCChecksLTOFlags: LTO is refused with -code, with -ptx and without -rdc, where older releases go on or crash.
	NVCCChecksLTOFlags = ^(nvcc124 - 1)
	// NVCCRefusesEscapedQuotes: a backslash before a quote in -gencode is an error of its own.
	NVCCRefusesEscapedQuotes = ^(nvcc124 - 1)
	// NVCCChecksArchLate: an unknown -arch is an unsupported architecture, and not an undefined value.
	NVCCChecksArchLate = ^(nvcc128 - 1)
	// NVCCDeprecatesOldArchs: a warning says that the archs before 75 will go.
	NVCCDeprecatesOldArchs = nvcc128 | nvcc129
	// NVCCWarnsOfSilencedErrors: -w with -Werror draws a warning.
	NVCCWarnsOfSilencedErrors = ^(nvcc131 - 1)
)

// The traits of nvcc's jobs.
const (
	// NVCCHasSplitCompile: -split-compile is checked, and reaches nvlink. Before, only cicc took it.
	NVCCHasSplitCompile = ^(nvcc121 - 1)
	// NVCCOptiXLacksInt128: cicc is told that OptiX has no 128-bit integers.
	NVCCOptiXLacksInt128 = nvcc126 - 1
	// NVCCLinksVariants: nvlink is told sm_90a, and not sm_90.
	NVCCLinksVariants = ^(nvcc128 - 1)
	// NVCCDoublesVariantSuffix: a link for no real arch tells nvlink compute_90aa.
	NVCCDoublesVariantSuffix = nvcc128
	// NVCCPassesFastCompileOff: -Ofc=0 reaches the tools.
	NVCCPassesFastCompileOff = ^(nvcc128 - 1)
	// NVCCHasFastCompileLevels: -Ofc has levels between 0 and max, and -G drops it.
	NVCCHasFastCompileLevels = ^(nvcc129 - 1)
	// NVCCSplitsAssembly: -split-compile reaches ptxas.
	NVCCSplitsAssembly = ^(nvcc129 - 1)
	// NVCCDefinesVariantMacros: __CUDA_ARCH_SPECIFIC__ and __CUDA_ARCH_FAMILY_SPECIFIC__ are defined.
	NVCCDefinesVariantMacros = ^(nvcc129 - 1)
	// NVCCChecksPTX: from compute_90 on, ptxas checks PTX that no machine code is made from.
	NVCCChecksPTX = ^(nvcc129 - 1)
	// NVCCChecksAllPTX: it also checks the PTX of variants, and that of -ptx.
	NVCCChecksAllPTX = ^(nvcc130 - 1)
	// NVCCHidesKernels: by default kernels have hidden visibility, and their templates static stubs.
	NVCCHidesKernels = ^(nvcc130 - 1)
	// NVCCRenamesCrossCalls: the front end has other names for calls across execution spaces.
	NVCCRenamesCrossCalls = ^(nvcc131 - 1)
)

package release

// An NVCCSet is a set of nvcc's releases, as a [Set] is of Clang's. Bit i stands
// for the i-th release, so NVCC121-1 is all before 12.1, and its complement is
// 12.1 and all later ones.
type NVCCSet uint32

const (
	NVCC120 NVCCSet = 1 << iota
	NVCC121
	NVCC122
	NVCC124
	NVCC126
	NVCC128
	NVCC129
	NVCC130
	NVCC131
	NVCC132
	NVCC133
)

var nvccProfiles = [...]Profile{
	{Family: NVCC, Number: 12, Minor: 0, Version: "12.0", DefaultNVIDIAArch: "sm_52", nvcc: NVCC120},
	{Family: NVCC, Number: 12, Minor: 1, Version: "12.1", DefaultNVIDIAArch: "sm_52", nvcc: NVCC121},
	{Family: NVCC, Number: 12, Minor: 2, Version: "12.2", DefaultNVIDIAArch: "sm_52", nvcc: NVCC122},
	{Family: NVCC, Number: 12, Minor: 4, Version: "12.4", DefaultNVIDIAArch: "sm_52", nvcc: NVCC124},
	{Family: NVCC, Number: 12, Minor: 6, Version: "12.6", DefaultNVIDIAArch: "sm_52", nvcc: NVCC126},
	{Family: NVCC, Number: 12, Minor: 8, Version: "12.8", DefaultNVIDIAArch: "sm_52", nvcc: NVCC128},
	{Family: NVCC, Number: 12, Minor: 9, Version: "12.9", DefaultNVIDIAArch: "sm_52", nvcc: NVCC129},
	{Family: NVCC, Number: 13, Minor: 0, Version: "13.0", DefaultNVIDIAArch: "sm_75", nvcc: NVCC130},
	{Family: NVCC, Number: 13, Minor: 1, Version: "13.1", DefaultNVIDIAArch: "sm_75", nvcc: NVCC131},
	{Family: NVCC, Number: 13, Minor: 2, Version: "13.2", DefaultNVIDIAArch: "sm_75", nvcc: NVCC132},
	{Family: NVCC, Number: 13, Minor: 3, Version: "13.3", DefaultNVIDIAArch: "sm_75", nvcc: NVCC133},
}

// HasNVCC reports whether the release is one of nvcc's with a trait, or is in a table row's set.
func (p *Profile) HasNVCC(s NVCCSet) bool { return p.nvcc&s != 0 }

// The traits of nvcc's command line.
const (
	// NVCCChecksLTOFlags: LTO is refused with -code, with -ptx and without -rdc, where older releases go on or crash.
	NVCCChecksLTOFlags = ^(NVCC124 - 1)
)

// The traits of nvcc's jobs.
const (
	// NVCCHasSplitCompile: -split-compile is checked, and reaches nvlink. Before, only cicc took it.
	NVCCHasSplitCompile = ^(NVCC121 - 1)
)

package options

import "strings"

// A Triple is a normalised target triple, such as "amdgcn-amd-amdhsa".
type Triple string

// Arch returns the triple's first field.
func (t Triple) Arch() string {
	arch, _, _ := strings.Cut(string(t), "-")
	return arch
}

// IsAMDGPU reports whether the triple is for AMD machine code.
func (t Triple) IsAMDGPU() bool { return strings.HasPrefix(string(t), "amdg") }

// IsNVPTX reports whether the triple is for NVIDIA's PTX.
func (t Triple) IsNVPTX() bool { return strings.HasPrefix(string(t), "nvptx") }

// IsSPIRV reports whether the triple is for SPIR-V of any vendor.
func (t Triple) IsSPIRV() bool { return strings.HasPrefix(string(t), "spirv") }

// IsAMDSPIRV reports whether the triple is for AMD's flavour of SPIR-V.
func (t Triple) IsAMDSPIRV() bool { return strings.HasPrefix(string(t), "spirv64-amd-") }

// IsGPU reports whether the triple is for a GPU of any kind.
func (t Triple) IsGPU() bool { return t.IsAMDGPU() || t.IsNVPTX() || t.IsSPIRV() }

// IsX86 reports whether the triple is for 64-bit x86.
func (t Triple) IsX86() bool { return t.Arch() == "x86_64" }

// IsAArch64 reports whether the triple is for 64-bit Arm.
func (t Triple) IsAArch64() bool { return t.Arch() == "aarch64" }

// IsPPC reports whether the triple is for little-endian 64-bit POWER.
func (t Triple) IsPPC() bool { return t.Arch() == "powerpc64le" || t.Arch() == "ppc64le" }

// IsLinux reports whether the triple's system is Linux.
func (t Triple) IsLinux() bool { return strings.Contains(string(t), "-linux") }

// IsMSVC reports whether the triple is for Windows with Microsoft's tools.
func (t Triple) IsMSVC() bool { return strings.Contains(string(t), "-windows-msvc") }

package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A Triple is a target triple as Clang shows it, such as "amdgcn-amd-amdhsa".
type Triple string

// The triples that need not be named.
const (
	DefaultHost Triple = "x86_64-unknown-linux-gnu"
	AMDGCN      Triple = "amdgcn-amd-amdhsa"
	AMDSPIRV    Triple = "spirv64-amd-amdhsa"
	NVPTX64     Triple = "nvptx64-nvidia-cuda"
	SYCLSPIRV   Triple = "spirv64-unknown-unknown"
	GCCAMDGCN   Triple = "amdgcn-amdhsa"
	GCCNVPTX    Triple = "nvptx-none"
)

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
func (t Triple) IsX86() bool { return t.Arch() == "x86_64" || t.Arch() == "amd64" }

// IsAArch64 reports whether the triple is for 64-bit Arm.
func (t Triple) IsAArch64() bool { return t.Arch() == "aarch64" || t.Arch() == "arm64" }

// IsPPC reports whether the triple is for little-endian 64-bit POWER.
func (t Triple) IsPPC() bool { return t.Arch() == "powerpc64le" || t.Arch() == "ppc64le" }

// IsLinux reports whether the triple's system is Linux.
func (t Triple) IsLinux() bool { return strings.Contains(string(t), "-linux") }

// IsMSVC reports whether the triple is for Windows with Microsoft's tools.
func (t Triple) IsMSVC() bool { return strings.Contains(string(t), "-windows-msvc") }

// Normal returns the triple with its vendor filled in where that was left out:
// "x86_64-linux-gnu" gives "x86_64-unknown-linux-gnu".
func (t Triple) Normal() Triple {
	fields := strings.Split(string(t), "-")
	if len(fields) > 1 && spell.HasPrefix(fields[1], systems...) {
		fields = slices.Insert(fields, 1, "")
	}
	for i, field := range fields {
		if field == "" {
			fields[i] = "unknown"
		}
	}
	if len(fields) == 3 && (fields[2] == "win32" || fields[2] == "windows") {
		fields = append(fields[:2], "windows", "msvc")
	}
	return Triple(strings.Join(fields, "-"))
}

// systems start the third field of a triple. Versions may follow them.
var systems = []string{
	"linux", "windows", "win32", "mingw", "cygwin", "darwin", "macos", "freebsd", "netbsd", "openbsd",
	"amdhsa", "amdpal", "mesa3d", "cuda", "nvcl", "vulkan", "chipstar",
}

// architectures start the first field of the triples that Clang can offload to.
// They stand in the order in which the newest releases build them.
var architectures = []string{
	"arm", "aarch64", "loongarch", "mips", "powerpc", "ppc", "r600", "amdgcn", "amdgpu", "riscv", "sparc", "s390x",
	"systemz", "i386", "i686", "x86_64", "nvptx", "spir", "wasm",
}

// Rank returns the place of the triple's architecture in that list, or -1.
func Rank(t Triple) int {
	if t.IsX86() {
		t = "x86_64" // which has a second name
	}
	return slices.IndexFunc(architectures, func(arch string) bool { return strings.HasPrefix(string(t), arch) })
}

// Knows reports whether a release knows the triple's architecture.
func Knows(r *release.Profile, t Triple) bool {
	return Rank(t) >= 0 && (t.Arch() != "amdgpu" || r.Has(trait.KnowsAMDGPUTriple))
}

// vendors are the second fields that Clang recognises in a GPU's triple.
var vendors = []string{"amd", "nvidia", "intel", "mesa", "pc", "apple", "ibm", "suse"}

// Complete returns the full triple that a GPU's short one stands for. Like
// Clang, it takes a vendor or system that it does not recognise as left out.
func (t Triple) Complete() Triple {
	if fields := strings.Split(string(t), "-"); len(fields) > 2 && slices.Contains(vendors, fields[1]) && spell.HasPrefix(fields[2], systems...) {
		return t
	}
	switch {
	case t.IsAMDGPU():
		return Triple(t.Arch() + "-amd-amdhsa")
	case t.IsNVPTX():
		return Triple(t.Arch() + "-nvidia-cuda")
	}
	return t
}

// VendorOf returns whose processors the triple is for, or "".
func VendorOf(t Triple) gpu.Vendor {
	switch {
	case t.IsAMDGPU() || t.IsAMDSPIRV():
		return gpu.AMD
	case t.IsNVPTX():
		return gpu.NVIDIA
	}
	return ""
}

// TripleOf returns the triple that a processor implies.
func TripleOf(p *gpu.Processor) Triple {
	switch {
	case p.SPIRV:
		return AMDSPIRV
	case p.Vendor == gpu.AMD:
		return AMDGCN
	}
	return NVPTX64
}

// GCCTriple returns GCC's offload target for a vendor's GPUs, or "".
func GCCTriple(v gpu.Vendor) Triple {
	switch v {
	case gpu.AMD:
		return GCCAMDGCN
	case gpu.NVIDIA:
		return GCCNVPTX
	}
	return ""
}

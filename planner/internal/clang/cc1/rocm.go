package cc1

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// findsROCm reports whether Clang looks for ROCm on the job's behalf, if only in vain.
func findsROCm(b *builder) bool { return isHIP(b) || isAMDGPU(b) }

// linksROCm reports whether the job links ROCm's bitcode libraries.
func linksROCm(b *builder) bool {
	p := b.Target.ID.Processor
	wanted := b.DirectROCm() && !b.Has("-nostdlib") || b.Target.Device && isAMDGPU(b) && !b.DeviceOf(options.SYCL)
	return wanted && p != nil && !p.SPIRV
}

func rocmLibraries(b *builder) {
	if linksROCm(b) && b.DeviceLibraries().On {
		standardLibraries(b)
		b.only(isHIPDevice(b), step(instrumentLibrary))
	}
	b.overlook("--hip-device-lib=", "--gpu-instrument-lib=", "--rocm-device-lib-path=")
}

// standardLibraries links the maths and kernel libraries, and the small ones
// that each set one constant for them.
func standardLibraries(b *builder) {
	dir := b.DeviceLibraryPath()
	link := func(from *options.Arg, name string) {
		b.words.AddFrom(present(from, dir.From), "-mlink-builtin-bitcode", dir.Join(name))
	}
	if isHIPDevice(b) && b.Sees("--hip-device-lib=") {
		for a := range b.All("--hip-device-lib=") {
			link(a, a.Value())
		}
		return
	}
	runtimeLibraries(b, dir)
	for _, c := range libraryControls(b) {
		if b.Trait(c.releases) && c.On {
			link(c.From, "oclc_"+c.name+"_on.bc")
		} else if b.Trait(c.releases) {
			link(c.From, "oclc_"+c.name+"_off.bc")
		}
	}
	link(nil, "oclc_isa_version_"+strings.TrimPrefix(b.Target.ID.Processor.Name, "gfx")+".bc")
	version, from := b.CodeObjectVersion()
	link(from, "oclc_abi_version_"+strconv.Itoa(max(version, 4))+"00.bc")
}

func runtimeLibraries(b *builder, dir fact.Path) {
	link := func(flag, name string) { b.add(dir.From, flag, dir.Join(name)) }
	const builtin, whole = "-mlink-builtin-bitcode", "-mlink-bitcode-file"
	openMP := b.DeviceOf(options.OpenMP)
	asan := b.sanitizers.On.Has(fact.Address) && (!openMP || b.Trait(trait.OpenMPChecksSanitizers))
	if !b.Target.Device {
		asan = asan && (b.HasXNACK() || !b.Trait(trait.AMDGPUHasUndefinedChecks))
		link(builtin, "opencl.bc")
	}
	if asan {
		b.words.AddFrom(b.sanitizers.From, whole, dir.Join("asanrtl.bc"))
	}
	if isHIPDevice(b) && b.Trait(trait.LinksHIPBitcode) {
		link(builtin, "hip.bc")
	}
	link(builtin, "ocml.bc")
	switch {
	case !openMP, b.Trait(trait.OpenMPLinksKernelLibrary), asan && b.Trait(trait.OpenMPActsAsHIPOnAMD):
		link(builtin, "ockl.bc")
	case asan:
		link(whole, "ockl.bc")
	}
}

// A control is a constant of the maths library, which has a file for each value.
type control struct {
	name     string
	releases release.Set
	fact.Switch
}

func libraryControls(b *builder) []control {
	var fast, unsafe, finite, sqrt fact.Switch
	if b.Target.Device || b.Trait(trait.LibrariesFollowEverySpelling) {
		fast = b.Switch("-ffast-math", "-fno-fast-math", false)
		unsafe = b.Switch("-funsafe-math-optimizations", "-fno-unsafe-math-optimizations", false)
		finite = b.Switch("-ffinite-math-only", "-fno-finite-math-only", false)
		sqrt = b.Switch("-fhip-fp32-correctly-rounded-divide-sqrt", "-fno-hip-fp32-correctly-rounded-divide-sqrt", b.Target.Device)
	}
	if !b.Target.Device || b.Trait(trait.LibrariesFollowEverySpelling) {
		fast = either(fast, b.given("-cl-fast-relaxed-math"))
		unsafe = either(unsafe, b.given("-cl-unsafe-math-optimizations"))
		finite = either(finite, b.given("-cl-finite-math-only"))
		sqrt = either(sqrt, b.given("-cl-fp32-correctly-rounded-divide-sqrt"))
	}
	return []control{
		{"daz_opt", trait.LinksDenormalControl, libraryFlushes(b)},
		{"unsafe_math", release.Every, either(unsafe, fast)},
		{"finite_only", release.Every, either(finite, fast)},
		{"correctly_rounded_sqrt", trait.LinksSqrtControl, sqrt},
		{"wavefrontsize64", release.Every, wave64(b, b.Target.ID.Processor)},
	}
}

func libraryFlushes(b *builder) fact.Switch {
	if !b.Trait(trait.LinksDenormalControl) {
		return fact.Switch{}
	}
	slow := !b.Target.ID.Processor.FastDenormals
	if b.Target.Device {
		return b.Switch("-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero", slow)
	}
	return either(b.given("-cl-denorms-are-zero"), fact.Switch{On: slow})
}

func wave64(b *builder, p *gpu.Processor) fact.Switch {
	s := b.Switch("-mwavefrontsize64", "-mno-wavefrontsize64", false)
	s.On = s.On || !slices.Contains(p.WaveSizes, 32)
	return s
}

func instrumentLibrary(b *builder) {
	if a := b.Last("--gpu-instrument-lib="); a.Value() != "" {
		b.add(a, "-mlink-builtin-bitcode", a.Value())
	}
}

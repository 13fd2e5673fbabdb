package cc1

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/fact"
)

// deviceRules are what each kind of GPU job adds of its own.
var deviceRules = rules{
	when{isAMDHIP, rules{
		always{"-fcuda-is-device"},
		step(internalize),
		last{"--gpu-max-threads-per-block="},
	}},
	when{isAMDOpenMP, within{release.OpenMPActsAsHIPOnAMD, last{"--gpu-max-threads-per-block="}}},
	when{isPortableHIP, always{"-fcuda-is-device", "-mllvm", "-vectorize-loops=false", "-mllvm", "-vectorize-slp=false"}},
	step(hideSymbols),
	step(deferOptimization),
	step(rocmLibraries),
	when{usesToolkit, rules{step(cudaDevice), step(libdevice)}},
	step(globalConstructors),
}

// isAMD reports whether the triple ends up as AMD machine code, at once or at load time.
func isAMD(t options.Triple) bool { return t.IsAMDGPU() || t.IsAMDSPIRV() }

func isAMDHIP(b *builder) bool      { return isHIPDevice(b) && isAMD(b.Target.Triple) }
func isAMDOpenMP(b *builder) bool   { return b.DeviceOf(options.OpenMP) && isAMD(b.Target.Triple) }
func isPortableHIP(b *builder) bool { return isHIPDevice(b) && isSPIRV(b) && !isAMD(b.Target.Triple) }

func takesAMDOptions(b *builder) bool {
	return isAMDGPU(b) || b.Target.Triple.IsAMDSPIRV() && b.Trait(release.AMDSPIRVIsAnAMDTarget)
}

func usesToolkit(b *builder) bool {
	return b.DeviceOf(options.CUDA) || b.DeviceOf(options.OpenMP) && isNVPTX(b)
}

func targetWarnings(b *builder) {
	if isAMD(b.Target.Triple) && !b.Generic() {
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
			if b.source == options.Nothing {
				b.add(a, "-mcode-object-version="+text)
			}
			b.add(a, "-mllvm", "--amdhsa-code-object-version="+text)
		}
	}))
}

func printfKind(b *builder) {
	if a := b.Last("-mprintf-kind="); a != nil {
		b.add(a, "-mprintf-kind="+a.Value(), "-Werror=format-invalid-specifier")
	}
}

// internalize lets the optimiser drop what no kernel uses, unless other files may use it.
func internalize(b *builder) {
	b.addOff(b.Switch("-fgpu-rdc", "-fno-gpu-rdc", false), "-mllvm", "-amdgpu-internalize-symbols")
}

// hideSymbols makes hidden visibility the default where code is never interposed.
func hideSymbols(b *builder) {
	var hidden bool
	switch t := b.Target.Triple; {
	case t.IsAMDSPIRV() && b.Trait(release.AMDSPIRVIsAnAMDTarget), b.Generic():
	case b.DeviceOf(options.OpenMP):
		hidden = isAMD(t) && b.Trait(release.OpenMPActsAsHIPOnAMD)
	default:
		hidden = isAMD(t) || isPortableHIP(b)
	}
	if hidden && !b.Args.Has("-fvisibility=", "-fvisibility-ms-compat") {
		b.add(nil, "-fvisibility=hidden", "-fapply-global-visibility-to-externs")
	}
}

// deferOptimization leaves AMD's SPIR-V to be optimised when it is loaded.
func deferOptimization(b *builder) {
	if !b.Target.Triple.IsAMDSPIRV() || b.DeviceOf(options.OpenMP) && !b.Trait(release.OpenMPActsAsHIPOnAMD) {
		return
	}
	if isHIPDevice(b) {
		b.add(nil, "-fembed-bitcode=marker")
	}
	switch {
	case b.Trait(release.AMDSPIRVIsAnAMDTarget):
		b.add(nil, "-disable-llvm-optzns")
	case b.Trait(release.AMDSPIRVSkipsPasses):
		b.add(nil, "-disable-llvm-passes")
	}
}

func cudaDevice(b *builder) {
	if b.DeviceOf(options.CUDA) || b.Trait(release.OpenMPActsAsCUDAOnNVPTX) {
		b.add(nil, "-fcuda-is-device", "-mllvm", "-enable-memcpyopt-without-libcalls")
	}
}

func libdevice(b *builder) {
	b.CheckToolkit()
	// OpenMP's assembly is meant to be read, so nothing is linked into it.
	linked := b.DeviceLibraries().On && !(b.DeviceOf(options.OpenMP) && b.Args.Has("-S"))
	b.only(linked || b.Trait(release.ShortPointersNeedNoLibdevice), step(shortPointers))
	if !linked {
		return
	}
	t := b.Toolkit()
	b.add(t.From, "-mlink-builtin-bitcode", t.Join("nvvm/libdevice/libdevice.10.bc"))
	if b.Args.Enabled("-foffload-via-llvm", "-fno-offload-via-llvm", false) {
		return
	}
	toolkitVersion(b)
	if a := b.Last("--libomptarget-nvptx-bc-path="); a != nil && b.DeviceOf(options.OpenMP) {
		b.add(a, "-mlink-builtin-bitcode", a.Value())
	}
}

func shortPointers(b *builder) {
	b.addOn(b.Switch("-fcuda-short-ptr", "-fno-cuda-short-ptr", false), "-mllvm", "--nvptx-short-ptr")
}

func toolkitVersion(b *builder) {
	b.add(nil, "-target-sdk-version="+fact.CUDAName(b.Toolkit().Version))
}

func globalConstructors(b *builder) {
	if isNVPTX(b) && !b.Target.Device && !b.Generic() && b.Trait(release.NVPTXLowersConstructorsOnRequest) {
		b.add(nil, "-mllvm", "--nvptx-lower-global-ctor-dtor")
	}
}

// linksROCm reports whether the job links ROCm's bitcode libraries.
func linksROCm(b *builder) bool {
	switch {
	case !isAMDGPU(b) || b.Target.ID.Processor == nil || b.Target.ID.Processor.SPIRV:
		return false
	case b.Target.Device:
		return !b.DeviceOf(options.SYCL)
	}
	onHSA := strings.Contains(string(b.Target.Triple), "-amdhsa")
	return onHSA && !b.Has("-nostdlib") && (isOpenCL(b) || b.in.IsIR() || b.Trait(release.ROCmLibrariesForEveryLanguage))
}

func rocmLibraries(b *builder) {
	if linksROCm(b) && b.DeviceLibraries().On {
		standardLibraries(b)
		b.only(isHIPDevice(b), step(instrumentLibrary))
	}
	b.only(false, silent{"--hip-device-lib=", "--gpu-instrument-lib=", "--rocm-device-lib-path="})
}

// standardLibraries links the maths and kernel libraries, and the small ones
// that each set one constant for them.
func standardLibraries(b *builder) {
	dir := b.DeviceLibraryPath()
	link := func(from *options.Arg, name string) {
		b.words.AddFrom(present(from, dir.From), "-mlink-builtin-bitcode", dir.Join(name))
	}
	if isHIPDevice(b) && b.Args.Has("--hip-device-lib=") {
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
	link(from, "oclc_abi_version_"+strconv.Itoa(version)+"00.bc")
}

func runtimeLibraries(b *builder, dir fact.Path) {
	link := func(flag, name string) { b.add(dir.From, flag, dir.Join(name)) }
	const builtin, whole = "-mlink-builtin-bitcode", "-mlink-bitcode-file"
	openMP := b.DeviceOf(options.OpenMP)
	asan := b.sanitizers.On.Has(fact.Address) && (!openMP || b.Trait(release.OpenMPChecksSanitizers))
	if !b.Target.Device {
		link(builtin, "opencl.bc")
	}
	if asan {
		b.words.AddFrom(b.sanitizers.From, whole, dir.Join("asanrtl.bc"))
	}
	if isHIPDevice(b) && b.Trait(release.LinksHIPBitcode) {
		link(builtin, "hip.bc")
	}
	link(builtin, "ocml.bc")
	switch {
	case !openMP, asan && b.Trait(release.OpenMPActsAsHIPOnAMD):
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
	if b.Target.Device || b.Trait(release.LibrariesFollowEverySpelling) {
		fast = b.Switch("-ffast-math", "-fno-fast-math", false)
		unsafe = b.Switch("-funsafe-math-optimizations", "-fno-unsafe-math-optimizations", false)
		finite = b.Switch("-ffinite-math-only", "-fno-finite-math-only", false)
		sqrt = b.Switch("-fhip-fp32-correctly-rounded-divide-sqrt", "-fno-hip-fp32-correctly-rounded-divide-sqrt", b.Target.Device)
	}
	if !b.Target.Device || b.Trait(release.LibrariesFollowEverySpelling) {
		fast = either(fast, b.given("-cl-fast-relaxed-math"))
		unsafe = either(unsafe, b.given("-cl-unsafe-math-optimizations"))
		finite = either(finite, b.given("-cl-finite-math-only"))
		sqrt = either(sqrt, b.given("-cl-fp32-correctly-rounded-divide-sqrt"))
	}
	return []control{
		{"daz_opt", release.LinksDenormalControl, libraryFlushes(b)},
		{"unsafe_math", release.Every, either(unsafe, fast)},
		{"finite_only", release.Every, either(finite, fast)},
		{"correctly_rounded_sqrt", release.LinksSqrtControl, sqrt},
		{"wavefrontsize64", release.Every, wave64(b, b.Target.ID.Processor)},
	}
}

func libraryFlushes(b *builder) fact.Switch {
	if !b.Trait(release.LinksDenormalControl) {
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

// given is the switch of an option that nothing turns off.
func (b *builder) given(name string) fact.Switch { return b.Switch(name, "", false) }

// either returns the first switch that is on, or else the first.
func either(s, other fact.Switch) fact.Switch {
	if !s.On && other.On {
		return other
	}
	return s
}

// present returns the arguments that are not nil.
func present(args ...*options.Arg) (found options.Args) {
	for _, a := range args {
		if a != nil {
			found = append(found, a)
		}
	}
	return found
}

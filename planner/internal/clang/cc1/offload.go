package cc1

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// seesOtherSide returns the models whose front end needs to know the other side's triple.
func (b *builder) seesOtherSide() options.Model {
	switch {
	case !b.Trait(trait.EveryModelHasAuxTriple) && b.Target.Device:
		return options.CUDA | options.HIP | options.SYCL
	case !b.Trait(trait.EveryModelHasAuxTriple):
		return options.CUDA | options.HIP
	case b.Target.Device && isCPU(b), b.Target.Device && isSPIRV(b) && !fact.IsAMD(b.Target.Triple):
		return options.CUDA | options.HIP | options.SYCL
	}
	return options.CUDA | options.HIP | options.SYCL | options.OpenMP
}

func triples(b *builder) {
	b.add(b.tripleArg(), "-triple", string(fact.Versioned(b.Target.Triple, b.Release)))
	models := b.Target.Model & b.seesOtherSide()
	if kernels := models & (options.CUDA | options.HIP); kernels != 0 {
		models = kernels
	}
	switch others := b.DeviceTriples(models); {
	case len(others) == 0:
	case b.Target.Device:
		b.add(nil, "-aux-triple", string(b.Host.Triple))
	default:
		b.add(nil, "-aux-triple", string(others[0].Triple))
		b.only(isCUDA(b) && others[0].Triple.IsNVPTX(), step(toolkitVersion))
	}
	b.only(isCUDA(b), step(func(b *builder) { b.CheckToolkitSupport() }))
}

func (b *builder) tripleArg() *options.Arg {
	if a := b.Last("--target="); !b.Target.Device {
		return a
	}
	return nil
}

// hostProcessor tells a device job what the host's headers will assume.
func hostProcessor(b *builder) {
	if !b.Target.Device || isCPU(b) {
		return
	}
	// The host's options that reach this job are the host's to use.
	b.overlook("-mtune=", "-mgeneral-regs-only", "-mretpoline", "-mno-retpoline", "-mno-gather", "-mno-scatter",
		"-mstrict-align", "-mno-strict-align", "-mno-unaligned-access", "-munaligned-access")
	if !b.DeviceOf(b.seesOtherSide()) || b.Has("--gpu-use-aux-triple-only") {
		return
	}
	host := b.OnHost()
	if cpu, from := host.CPU(); cpu != "" {
		b.add(from, "-aux-target-cpu", cpu)
	}
	for _, f := range host.Features() {
		b.words.AddFrom(f.From, "-aux-target-feature", f.Text)
	}
}

// viaLLVM reports whether kernels are launched through OpenMP's runtime.
func (b *builder) viaLLVM() fact.Switch {
	return b.Switch("-foffload-via-llvm", "-fno-offload-via-llvm", false)
}

func offloadDriver(b *builder) {
	asked := b.Switch("--offload-new-driver", "--no-offload-new-driver", false)
	viaLLVM := b.viaLLVM()
	byDefault := b.Host.Model&(options.CUDA|options.HIP) != 0 || b.Host.Model != 0 && b.Trait(trait.NewDriverIsAlwaysNamed)
	if viaLLVM.On || asked.On || asked.From == nil && b.NewDriver && byDefault {
		b.add(asked.From, "--offload-new-driver")
	}
	b.addOn(viaLLVM, "-foffload-via-llvm")
}

// kernelLanguageRules are the language options of CUDA and HIP, on both sides.
var kernelLanguageRules = rules{
	when{isHIP, rules{
		byDefault{"-fhip-new-launch-api", "-fno-hip-new-launch-api", "-fhip-new-launch-api"},
		changes{"-fgpu-allow-device-init", "-fno-gpu-allow-device-init"},
		changes{"-fhip-kernel-arg-name", "-fno-hip-kernel-arg-name"},
	}},
	when{isCUDAOrHIP, rules{
		changes{"-fgpu-rdc", "-fno-gpu-rdc"},
		changes{"-fgpu-defer-diag", "-fno-gpu-defer-diag"},
		becomes{"-fgpu-exclude-wrong-side-overloads", "-fno-gpu-exclude-wrong-side-overloads", "-fgpu-exclude-wrong-side-overloads", "-fgpu-defer-diag"},
	}},
}

// kernelTuningRules are the options of CUDA and HIP that change the generated code.
var kernelTuningRules = rules{
	when{isCUDA, changes{"-fcuda-short-ptr", "-fno-cuda-short-ptr"}},
	when{isCUDAOrHIP, step(compilationUnit)},
	step(transcendentals),
	when{isHIPDevice, changes{"-fno-hip-fp32-correctly-rounded-divide-sqrt", "-fhip-fp32-correctly-rounded-divide-sqrt"}},
	when{isHIP, last{"-fgpu-default-stream="}},
	last{"-foffload-uniform-block", "-fno-offload-uniform-block"},
	last{"-foffload-implicit-host-device-templates", "-fno-offload-implicit-host-device-templates"},
	when{isKernelSide, step(inlineThreshold)},
	when{takesAMDOptions, rules{
		within{^trait.AtomicOptions, becomes{"-fatomic-ignore-denormal-mode", "-fno-atomic-ignore-denormal-mode", "-munsafe-fp-atomics"}},
		changes{"-mno-amdgpu-ieee", "-mamdgpu-ieee"},
	}},
}

var atomicRules = within{trait.AtomicOptions, rules{
	changes{"-fatomic-remote-memory", "-fno-atomic-remote-memory"},
	changes{"-fatomic-fine-grained-memory", "-fno-atomic-fine-grained-memory"},
	changes{"-fatomic-ignore-denormal-mode", "-fno-atomic-ignore-denormal-mode"},
}}

func compilationUnit(b *builder) {
	from := b.Last("-cuid=", "-fuse-cuid=")
	if b.source.Preprocessed() == options.Nothing {
		return
	}
	b.perFile(func(r *job.Request, w *planner.Words) {
		if r.CUID != "" {
			w.Add(from, "-cuid="+r.CUID)
		}
	})
}

func transcendentals(b *builder) {
	if !b.Trait(trait.TranscendentalsFollowFastMath) {
		b.only(isKernelSide(b), becomes{"-fgpu-approx-transcendentals", "-fno-gpu-approx-transcendentals", "-fcuda-approx-transcendentals"})
		return
	}
	fast := b.Switch("-ffast-math", "-fno-fast-math", false)
	if s := b.Switch("-fgpu-approx-transcendentals", "-fno-gpu-approx-transcendentals", false); isCUDAOrHIP(b) {
		b.addOn(s.Else(fast), "-fgpu-approx-transcendentals")
	}
}

func inlineThreshold(b *builder) {
	if a := b.Last("-fgpu-inline-threshold="); a.Value() != "" {
		b.add(a, "-mllvm", "-inline-threshold="+a.Value())
	}
}

// deviceImages hands a host job what the device jobs made.
func deviceImages(b *builder) {
	if b.Target.Device || b.Target.Model == 0 {
		return
	}
	// A finished fat binary is registered by the host code; anything else waits for the linker wrapper.
	deferred := b.NewDriver && (b.Relocatable || isHIP(b) && b.Trait(trait.HIPImageIsEmbeddedObject))
	registered := isCUDAOrHIP(b) && !deferred
	b.perFile(func(r *job.Request, w *planner.Words) {
		for _, image := range r.Inputs[1:] {
			switch {
			case image.Name == "":
				continue
			case registered:
				w.Add(nil, "-fcuda-include-gpubinary", image.Name)
				return
			}
			w.Add(nil, "-fembed-offload-object="+image.Name)
		}
	})
}

func noDeviceLibraries(b *builder) {
	if s := b.DeviceLibraries(); !s.On {
		b.pass(s.From)
	}
}

// offloadHeaders brings in the runtime's declarations.
func offloadHeaders(b *builder) {
	wanted := b.Switch("--offload-inc", "--no-offload-inc", true).On
	b.only(wanted && isCUDA(b) && !b.Host.Triple.IsGPU(), always{"-include", "__clang_cuda_runtime_wrapper.h"})
	b.only(wanted && isHIP(b) && !isPortableHIP(b), step(hipHeaders))
	if wanted && isPortableHIP(b) {
		portableHIPHeaders(b)
	}
	wrapped := isNVPTX(b) || isAMDGPU(b) || isSPIRV(b) && b.Trait(trait.OpenMPOnSPIRVHasWrappers)
	if wanted && wrapped && b.DeviceOf(options.OpenMP) && !b.Sees("-nostdinc") {
		b.add(nil, "-include", "__clang_openmp_device_functions.h")
	}
	if s := b.viaLLVM(); b.Target.Device {
		b.addOn(s, "-include", "__llvm_offload_device.h")
	} else {
		b.addOn(s, "-include", "__llvm_offload_host.h")
	}
}

func cudaArchList(b *builder) {
	if b.Host.Model&options.CUDA == 0 {
		return
	}
	if list := planner.CUDAArchList(b.Targets...); list != "" {
		b.add(nil, "-D__CUDA_ARCH_LIST__="+list)
	}
}

func hipHeaders(b *builder) {
	root := b.HIPPath()
	b.add(root.From, "-idirafter", root.Join("include"))
	if !b.Has("-nohipwrapperinc") && hipHasWrapper(b.Query) {
		b.add(nil, "-include", "__clang_hip_runtime_wrapper.h")
	}
}

func portableHIPHeaders(b *builder) {
	if !b.Sees("--hip-path=") {
		b.Log.Errorf("'%s' must be specified when offloading to SPIR-V unless '-nogpuinc' is given", "--hip-path")
	}
	root := b.HIPPath()
	b.add(root.From, "-isystem", root.Join("include"))
}

// hipHasWrapper reports whether the runtime is newer than 3.5, which needs no wrapper.
func hipHasWrapper(q *fact.Query) bool {
	a := q.Last("--hip-version=")
	if a == nil {
		return true
	}
	fields := append(strings.Split(a.Value(), "."), "0")
	major, err := strconv.Atoi(fields[0])
	minor, _ := strconv.Atoi(fields[1])
	if err != nil {
		q.RefuseInvalid(a)
	}
	return major > 3 || major == 3 && minor > 5
}

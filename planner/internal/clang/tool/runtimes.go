package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// linksHIPRuntime reports whether the options leave the HIP runtime in the link.
func (b *builder) linksHIPRuntime() bool {
	if b.Has("-no-hip-rt", "-r") || b.Host.Model&options.HIP == 0 || b.viaLLVM() != nil {
		return false
	}
	if !b.Sees("--hip-link") && !b.Trait(trait.HIPSourceLinksRuntime) {
		return false
	}
	return b.DeviceLibraries().On || !b.Trait(trait.HIPRuntimeLinkedByPath)
}

// viaLLVM returns the option that makes CUDA and HIP use LLVM's own runtime, or nil.
func (b *builder) viaLLVM() *options.Arg {
	return winner(b.Query, "-foffload-via-llvm", "-fno-offload-via-llvm")
}

// offloadRuntimes adds the runtimes of HIP and SYCL. CUDA's is left to the user.
func (b *builder) offloadRuntimes() {
	rpath := b.Switch("-frtlib-add-rpath", "-fno-rtlib-add-rpath", false)
	hip, sycl := b.linksHIPRuntime(), b.linksSYCLRuntime()
	if b.Sees("-nostdlib") {
		return
	}
	if hip {
		b.hipRuntime(rpath)
	}
	if sycl {
		b.add("libLLVMSYCL.so")
		if rpath.On {
			b.Unmodelled(rpath.From) // the folder is wherever that library is installed
		}
	}
}

func (b *builder) linksSYCLRuntime() bool {
	return !b.Has("-nolibsycl", "-r") && b.Host.Model&options.SYCL != 0 && b.Trait(trait.SYCLLinksRuntime) && b.DeviceLibraries().On
}

func (b *builder) hipRuntime(rpath fact.Switch) {
	root := b.HIPPath()
	lib, byPath := root.Join("lib"), b.Trait(trait.HIPRuntimeLinkedByPath)
	if !byPath {
		b.run.Add(root.From, "-L"+lib)
	}
	if rpath.From == nil {
		rpath.From = b.Peek("--hipstdpar")
		rpath.On = rpath.From != nil
	}
	if rpath.On {
		b.run.Add(rpath.From, "-rpath", lib)
	}
	if byPath {
		b.run.Add(root.From, lib+"/libamdhip64.so", "-L"+lib)
	} else {
		b.add("-lamdhip64")
	}
	if b.Trait(trait.HIPLinksDeviceProfiling) && b.Target.Triple.IsX86() { // only there does Clang come with it
		b.run.AddIf(b.profileRuntime(), "-u", "__llvm_profile_offload_register_dynamic_module")
	}
}

// profileRuntime returns the option that needs the runtime for writing profiles,
// or nil. Clang does not ask whether a later option turned profiling off again.
func (b *builder) profileRuntime() *options.Arg {
	if b.Has("-noprofilelib") {
		return nil
	}
	b.Has("-coverage") // gcov's runtime is one of Clang's own libraries, and needs no other word
	return b.Peek("-fprofile-generate", "-fprofile-generate=", "-fprofile-instr-generate", "-fprofile-instr-generate=",
		"-fcs-profile-generate", "-fcs-profile-generate=", "-fcreate-profile", "-forder-file-instrumentation",
		"-fprofile-generate-cold-function-coverage", "-fprofile-generate-cold-function-coverage=")
}

func (b *builder) openMPRuntimes() {
	from := b.OpenMP()
	if from == nil {
		b.run.AddIf(b.viaLLVM(), "-lomptarget")
		return
	}
	b.staticIf("-static-openmp", func() { b.run.Add(from, "-l"+strings.TrimPrefix(b.OpenMPRuntime(), "lib")) })
	if b.Host.Model&options.OpenMP == 0 || b.tool != LinkerWrapper {
		return
	}
	b.run.Add(from, "-lomptarget")
	if b.Trait(trait.OpenMPDeviceRuntimeOnHostLink) && b.DeviceLibraries().On {
		b.run.Add(from, "-lomptarget.devicertl")
	}
	if b.Trait(trait.GPULibcOnHostLink) {
		b.gpuLibc()
	}
}

func (b *builder) gpuLibc() {
	libc := b.Switch("-gpulibc", "-nogpulibc", false)
	if !libc.On || !b.DeviceLibraries().On || b.Sees("-nolibc") {
		return
	}
	if !b.Trait(trait.GPULibcIsPerVendor) {
		b.run.Add(libc.From, "-lcgpu", "-lmgpu")
		return
	}
	for _, t := range b.DeviceTriples(b.Host.Model) {
		if t.Triple.IsAMDGPU() {
			b.run.Add(libc.From, "-lcgpu-amdgpu", "-lmgpu-amdgpu")
		} else if t.Triple.IsNVPTX() {
			b.run.Add(libc.From, "-lcgpu-nvptx", "-lmgpu-nvptx")
		}
	}
}

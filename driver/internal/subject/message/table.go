package message

// The commands that most messages lead to.
const (
	askRunsOn = "run 'offdrv runs-on GPU FILE' on the program, library or package; it names what is missing, and the flag that adds it"
	askLog    = "if you have the build's log or folder, give that in place of FILE"
	askCheck  = "run 'offdrv check' on the build's log or folder; it finds the sources and links that disagree"
	askDriver = "run 'offdrv runs-on --cuda-driver=VERSION GPU FILE', with the version that nvidia-smi shows; it names the driver that the file needs"
)

// kinds are tried in order, so a message that causes another stands before it.
var kinds = [...]kind{
	{
		signs: []string{"unsupported gpu architecture", "for option 'gpu-architecture'", "for option 'gpu-name'", "for option 'gpu-code'"},
		stage: Compiling, answer: answerNVCCArch,
		cause: "this release of nvcc does not know the arch: each toolkit adds new archs and drops old ones",
		next:  []string{"run 'offdrv gpus GPU' to see which toolkits build for it"},
	},
	{
		signs: []string{"unsupported hip gpu architecture", "unsupported cuda gpu architecture", "invalid target id"},
		stage: Compiling, answer: answerClangArch,
		cause: "this release of Clang does not know the arch, or one of its features",
		next:  []string{"run 'offdrv gpus GPU' to see its name, its features and the releases that build for it"},
	},
	{
		signs: []string{"unknown cuda arch (", "unknown cuda architecture name"},
		stage: Compiling,
		cause: "PyTorch does not know an entry of TORCH_CUDA_ARCH_LIST, or the GPU that it found: the entry is misspelled, or newer than this PyTorch",
		next:  []string{"run \"offdrv TORCH_CUDA_ARCH_LIST='VALUE'\" with your value; it gives the corrected one"},
	},
	{
		signs: []string{"unsupported gnu version"},
		stage: Compiling, answer: answerGCC,
		cause: "the host compiler is a newer GCC than this CUDA toolkit accepts",
		next:  []string{"give nvcc an older GCC with -ccbin, or use a newer toolkit", skipHostCheck},
	},
	{
		signs: []string{"unsupported clang version"},
		stage: Compiling, answer: answerHostClang,
		cause: "the host compiler is a newer Clang than this CUDA toolkit accepts",
		next:  []string{"give nvcc an older Clang with -ccbin, or use a newer toolkit", skipHostCheck},
	},
	{
		signs: []string{"unsupported microsoft visual studio version"},
		stage: Compiling,
		cause: "this CUDA toolkit does not accept this version of Visual Studio's compiler",
		next:  []string{"use a newer toolkit, or choose an older toolset with 'vcvarsall.bat x64 -vcvars_ver=VERSION'", skipHostCheck},
	},
	{
		signs: []string{"unsupported .version"},
		stage: Compiling, answer: answerPTXVersion,
		cause: "the PTX is newer than the ptxas or driver that has to compile it",
		next:  []string{"use the ptxas of the toolkit that wrote the PTX, or a newer driver"},
	},
	{
		signs: []string{"cannot find valid gpu for '-arch=native'", "cannot determine amdgcn architecture", "cannot determine hip architecture",
			"cannot determine nvptx64 architecture", "cannot determine cuda architecture", "set to \"native\", but no"},
		stage: Compiling,
		cause: "'native' stands for the GPUs of the build machine, and the compiler found none there, as is usual in a container",
		next:  []string{"name the archs; 'offdrv cover GPUS' gives the flags for the GPUs that you run on"},
	},
	{
		signs: []string{"cannot find rocm device library", "cannot find hip runtime"},
		stage: Compiling, answer: answerROCmLibrary,
		cause: "Clang did not find ROCm",
		next:  []string{"add --rocm-path= with ROCm's folder; if the device libraries stand apart, add --rocm-device-lib-path= with their folder"},
	},
	{
		signs: []string{"cannot find libdevice for", "cannot find cuda installation"},
		stage: Compiling,
		cause: "Clang did not find a CUDA toolkit that it can use",
		next:  []string{"add --cuda-path= with the toolkit's folder, which holds bin/ptxas and nvvm/libdevice"},
	},
	{
		signs: []string{"__cudaregisterlinkedbinary"},
		stage: Linking, answer: onlyIfUndefined,
		cause: "an object holds relocatable device code (-rdc=true or -dc), and no device link took it before the host link",
		next: []string{
			"link with nvcc, or run 'nvcc -dlink' on those objects and add its output to the link; in CMake, set CUDA_RESOLVE_DEVICE_SYMBOLS",
			"if no device code is shared between sources, compile without -rdc=true",
		},
	},
	{
		signs: []string{"__hip_fatbin", "__hip_gpubin_handle"},
		stage: Linking, answer: onlyIfUndefined,
		cause: "an object was compiled with -fgpu-rdc, and the link does not link its device code",
		next:  []string{"link with hipcc or Clang, and add -fgpu-rdc --hip-link and the same --offload-arch= flags as the compiles"},
	},
	{
		signs: []string{"unresolved extern function", "undefined hidden symbol", "undefined protected symbol"},
		stage: Compiling,
		cause: "device code uses a function or variable that this source does not define",
		next:  []string{"if another source defines it, compile and link all with -rdc=true for nvcc, or -fgpu-rdc for Clang and hipcc"},
	},
	{
		signs: []string{"nvlink error   : undefined reference", "nvlink error : undefined reference"},
		stage: Linking,
		cause: "the device link lacks the definition: its object is not in the link, is not relocatable, or was built for another arch",
		next:  []string{askCheck},
	},
	{
		signs: []string{"is not configured to support", "could not find accel/"},
		stage: Compiling,
		cause: "this GCC has no offload compiler for the target",
		next:  []string{"install it (gcc-N-offload-nvptx or gcc-N-offload-amdgcn on Debian and Ubuntu), or name another target in -foffload="},
	},
	{
		signs: []string{"unsupported toolchain", "cudaerrorunsupportedptxversion", "cuda_error_unsupported_ptx_version"},
		cause: "the program has no machine code for this GPU, and its PTX comes from a newer toolkit than the driver knows",
		next:  []string{"update the driver, or build machine code for this GPU so that the PTX is not needed", askDriver},
	},
	{
		signs: []string{"driver version is insufficient", "cudaerrorinsufficientdriver"},
		cause: "the driver is older than the program's CUDA toolkit needs, or no driver is loaded", answer: answerDriver,
		next: []string{askDriver},
	},
	{
		signs: []string{"no kernel image", "cudaerrornokernelimagefordevice", "cuda_error_no_binary_for_gpu"},
		cause: "the program has neither machine code nor PTX that this GPU can load",
		next:  []string{askRunsOn, askLog},
	},
	{
		signs: []string{"hiperrornobinaryforgpu", "unable to find code object for all current devices", "no compatible code objects found", "hsa_status_error_invalid_isa"},
		cause: "the program has no code object for this AMD GPU; it needs the same gfx name and features, or a generic target that covers them",
		next:  []string{askRunsOn, askLog},
	},
	{
		signs: []string{"invalid device function", "errorinvaliddevicefunction"},
		cause: "the kernel was not built for this GPU; often only some sources or libraries lack its arch",
		next:  []string{askRunsOn, askLog},
	},
	{
		signs: []string{"device kernel image is invalid", "cudaerrorinvalidkernelimage", "cuda_error_invalid_image", "hiperrorinvalidimage"},
		cause: "the driver cannot read the program's GPU code; often the code is compressed in a way, or comes from a toolkit, that is newer than the driver",
		next:  []string{askDriver},
	},
	{
		signs: []string{"tensilelibrary"}, answer: answerTensile,
		cause: "rocBLAS or hipBLASLt has no kernels for this GPU; they are in files beside the library, one set for each arch",
		next:  []string{"run 'offdrv runs-on GPU FOLDER' on ROCm's lib folder or on the package"},
	},
	{signs: []string{"nvcc fatal   : unknown option", "nvcc fatal : unknown option"}, stage: Compiling, answer: answerNVCCOption},
	{signs: []string{"error: unknown argument"}, stage: Compiling, answer: answerClangOption},
}

const skipHostCheck = "-allow-unsupported-compiler skips the check, but the compile may then fail in the host compiler's headers"

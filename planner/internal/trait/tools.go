package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the offload bundler and the packager.
const (
	// The empty host entry of a HIP fat binary is named x86_64-unknown-linux-gnu, not x86_64-unknown-linux.
	FatBinaryHostEntryNamesEnvironment = ^release.Before20
	// The entries of a bundled object spell out all four fields of their triple, as in hip-amdgcn-amd-amdhsa-unknown-gfx906.
	BundleEntriesHaveFourFields = ^release.Before21
	// The bundler and the linker wrapper are given --compress, not -compress.
	CompressionFlagsHaveTwoDashes = ^release.Before22
	// A packaged image that is for no particular processor has the architecture "generic", not an empty one.
	PackagerNamesGenericArch = ^release.Before21
	// A packaged SYCL image is labelled with the host's -march=.
	SYCLImageTakesHostArch = release.Clang20 | release.Clang21 | release.Clang22
	// A packaged AMD image always lists its target features, and repeats those of its target ID.
	PackagerRepeatsIDFeatures = release.Before20
	// A packaged AMD image's architecture is its whole target ID, not just the processor.
	PackagerNamesWholeID = ^release.Before18
)

// Traits of the linker wrapper.
const (
	// The linker wrapper extracts from static libraries only the architectures that are built, not every one that was named.
	WrapperExtractsBuiltArchs = ^release.Before22
	// The linker wrapper hands -mllvm to the device linkers of AMD and CPU targets only, and not to NVIDIA's and SPIR-V's.
	WrapperConfinesLLVMOptions = ^release.Before22
	// The linker wrapper is told --cuda-path and --rocm-path once, not once for each triple.
	WrapperSharesSDKPaths = ^release.Before23
	// The linker wrapper hands -fslp-vectorize, -fmultilib-flag=, --hip-path, -no-canonical-prefixes and more SPIR-V options to the device link.
	WrapperForwardsMoreOptions = ^release.Before23
	// The linker wrapper hands sanitizer and profiling options to the link of a device that has their runtimes.
	WrapperForwardsInstrumentation = ^release.Before23
	// A linker wrapper that only makes a fat binary is told the device's triple as its host triple.
	FatBinaryWrapperHostIsDevice = release.Clang22
	// An option that the linker wrapper is handed for a device counts as used.
	WrapperUsesWhatItForwards = ^release.Before23
	// The linker wrapper takes --offload-jobs=jobserver.
	OffloadJobsTakesJobserver = ^release.Before22
	// A bad --offload-jobs= is refused where code is compiled for a GPU, and ignored by a link.
	CompilesCheckOffloadJobs = ^release.Before23
	// The summary that the linker wrapper is handed includes -nogpulibc and -ftime-report.
	WrapperSummaryHasCompilerOptions = release.Clang20
	// Without LTO, OpenMP and HIP images for SPIR-V are linked as libraries that may leave symbols undefined.
	SPIRVImagesLinkPartially = ^release.Before23
	// A -- stands between the linker wrapper's options and the linker's.
	WrapperEndsItsOptions = release.Before19
	// The linker wrapper is told the optimisation level even without -foffload-lto.
	WrapperAlwaysTakesLevel = ^release.Before18
	// The linker wrapper is handed --offload-compress.
	WrapperCompresses = ^release.Before19
)

// Traits of the device links.
const (
	// HIP's device link splits code generation into 8 partitions by default.
	HIPLinkHasPartitions = release.Clang21 | release.Clang22
	// Under ThinLTO an AMD device link turns imported functions and shared variables into local ones.
	ThinLinkLocalizesImports = ^release.Before21
	// The host object that holds a relocatable HIP fat binary is assembled by clang, not llvm-mc.
	FatBinaryObjectUsesClang = ^release.Before20
	// The link for --target=amdgcn-amd-amdhsa takes -r, and is given the processor and its features apart.
	AMDGPULinkTakesFeatures = ^release.Before20
	// The link for --target=amdgcn-amd-amdhsa has its code generation options before its inputs.
	AMDGPULinkOptionsComeFirst = ^release.Before21
	// The link for --target=amdgcn-amd-amdhsa adds the sanitizer runtimes.
	AMDGPULinkAddsSanitizers = ^release.Before23
	// The link for --target=amdgcn-amd-amdhsa takes its processor from -march= as well as from -mcpu=.
	AMDGPULinkTakesMarch = ^release.Before23
	// The link for --target=nvptx64-nvidia-cuda is told the PTX version, and needs no architecture under LTO.
	NVPTXLinkTakesFeatures = ^release.Before20
	// The link for --target=nvptx64-nvidia-cuda is asked to lower global constructors.
	NVPTXLinkLowersConstructors = release.Clang20
	// The link for --target=nvptx64-nvidia-cuda is told where CUDA is even without --cuda-path.
	NVPTXLinkNamesToolkit = ^release.Before22
	// NVIDIA's fatbinary is given --image3=kind=…, not --image=profile=….
	FatBinaryUsesImage3 = ^release.Before22
	// HIP's device link is handed -mllvm.
	HIPLinkTakesLLVMOptions = ^release.Before19
	// The link for --target=amdgcn-amd-amdhsa has -shared before its inputs.
	AMDGPULinkKindComesFirst = ^release.Before18
	// The link for --target=nvptx64-nvidia-cuda runs clang-nvlink-wrapper. Otherwise nvlink runs, on nothing but files.
	NVPTXLinkIsWrapped = ^release.Before19
)

// Traits of the SPIR-V tools.
const (
	// The SPIR-V linker is listed as SPIR-V::Linker, not SPIRV::Linker.
	SPIRVLinkerNameHasDash = ^release.Before20
	// A link for SPIR-V with -flto runs llvm-lto, and is not refused.
	SPIRVLinksWithLTO = ^release.Before23
	// With -v the SYCL linker is verbose too.
	SYCLLinkerTakesVerbose = ^release.Before23
	// The translator for amdgcnspirv is given --spirv-allow-extra-diexpressions.
	AMDSPIRVAllowsExtraExpressions = release.Before20
	// HIP for SPIR-V runs llvm-link with its output first, and for amdgcnspirv into a file of its own.
	SPIRVLinkHasOwnBitcodeFile = ^release.Before22
	// LLVM's own back end, not llvm-spirv, turns linked amdgcnspirv bitcode into SPIR-V by default.
	AMDSPIRVLinkUsesBackend = ^release.Before23
	// HIP for chipStar is translated to SPIR-V 1.2 with two extensions, not to 1.1 with all.
	ChipStarLimitsExtensions = ^release.Before23
)

// Traits of the host link.
const (
	// The HIP runtime is linked by its full path, not as -lamdhip64, and not at all under -nogpulib.
	HIPRuntimeLinkedByPath = ^release.Before23
	// A HIP program that writes profiles also links the part of the runtime that collects them from devices.
	HIPLinksDeviceProfiling = ^release.Before23
	// A SYCL program is linked with libLLVMSYCL.
	SYCLLinksRuntime = ^release.Before23
	// OpenMP's device runtime is named on the host link, as -lomptarget.devicertl, and not on each device link.
	OpenMPDeviceRuntimeOnHostLink = release.Before21
	// With -gpulibc the GPU C libraries are named on the host link.
	GPULibcOnHostLink = release.Before20
	// The host linker is handed -t.
	LinkerTakesTrace = ^release.Before20
	// A linker option after -Xarch_host reaches the host link.
	XarchReachesHostLink = ^release.Before21
	// The host linker is handed -s, -t and -u together, right after its output.
	LinkerGroupsSymbolOptions = ^release.Before23
	// With -fveclib=ArmPL the host link adds -lamath.
	LinksArmMathLibrary = ^release.Before20
	// The common x86-64 sanitizer runtimes come with symbol lists in the measured builds, so the link needs no --export-dynamic.
	SanitizersHaveSymbolLists = ^release.Before21
	// A link with -r adds no sanitizer runtime.
	PartialLinkOmitsSanitizers = ^release.Before21
	// On Windows the HIP runtime is linked even under -nostdlib.
	MSVCLinksHIPWithoutStdlib = ^release.Before22
	// On Windows lld-link is handed the sample profile for LTO.
	MSVCLinkTakesSampleProfile = ^release.Before21
	// A HIP source brings the HIP runtime into the link. Otherwise only --hip-link does.
	HIPSourceLinksRuntime = ^release.Before18
	// The GPU C libraries on the host link have the vendor in their names, as in -lcgpu-amdgpu.
	GPULibcIsPerVendor = ^release.Before19
	// The host linker is handed -pie first, and -export-dynamic twice.
	LinkerTakesPIEFirst = release.Before18
)

// Traits of link-time optimisation.
const (
	// With -fuse-ld=lld the linker gets no LTO plugin, whatever program --ld-path names.
	LLDFlavourNeedsNoPlugin = ^release.Before21
	// The files that LTO writes beside its output are named after -dumpdir, as in a-dwo, not a.out_dwo.
	LTOFilesFollowDumpDir = ^release.Before22
	// With -ftime-report the LTO link times its passes.
	LTOTimesPasses = ^release.Before20
	// The LTO link for AArch64 is told to use TLS descriptors.
	LTOEnablesAArch64TLSDescriptors = ^release.Before21
	// The LTO link is handed -fslp-vectorize and its opposite.
	LTOTakesSLPVectorize = ^release.Before23
	// The LTO link for x86-64 is handed -moutline. Otherwise it is ignored with a warning.
	LTOOutlinesOnX86 = ^release.Before23
	// The LTO link calls glibc's vector library LIBMVEC, not LIBMVEC-X86.
	LTONamesLibmvecPlainly = ^release.Before21
	// The LTO link lowers a level above -O4 to 3 with a warning, and ignores -O4.
	LTOChecksLevel = ^release.Before22
	// The LTO link is handed -fveclib=ArmPL.
	LTOTakesArmPL = ^release.Before18
	// -ffat-lto-objects is implemented. Otherwise it and its negation are ignored with a warning.
	HasFatLTO = ^release.Before18
)

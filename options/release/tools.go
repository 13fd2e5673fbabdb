package release

// Traits of the offload bundler and the packager.
const (
	// The empty host entry of a HIP fat binary is named x86_64-unknown-linux-gnu, not x86_64-unknown-linux.
	FatBinaryHostEntryNamesEnvironment = ^before20
	// The entries of a bundled object spell out all four fields of their triple, as in hip-amdgcn-amd-amdhsa-unknown-gfx906.
	BundleEntriesHaveFourFields = ^before21
	// The bundler and the linker wrapper are given --compress, not -compress.
	CompressionFlagsHaveTwoDashes = ^before22
	// A packaged image that is for no particular processor has the architecture "generic", not an empty one.
	PackagerNamesGenericArch = ^before21
	// A packaged SYCL image is labelled with the host's -march=.
	SYCLImageTakesHostArch = Clang20 | Clang21 | Clang22
	// A packaged AMD image always lists its target features, and repeats those of its target ID.
	PackagerRepeatsIDFeatures = before20
	// A packaged AMD image's architecture is its whole target ID, not just the processor.
	PackagerNamesWholeID = ^before18
)

// Traits of the linker wrapper.
const (
	// The linker wrapper is handed each triple's own options, such as those after -Xarch_device, and not just a summary of the host's.
	WrapperForwardsPerTriple = ^before21
	// The linker wrapper extracts from static libraries only the architectures that are built, not every one that was named.
	WrapperExtractsBuiltArchs = ^before22
	// The linker wrapper hands -mllvm to the device linkers of AMD and CPU targets only, and not to NVIDIA's and SPIR-V's.
	WrapperConfinesLLVMOptions = ^before22
	// The linker wrapper is told --cuda-path and --rocm-path once, not once for each triple.
	WrapperSharesSDKPaths = ^before23
	// The linker wrapper hands -fslp-vectorize, -fmultilib-flag=, --hip-path, -no-canonical-prefixes and more SPIR-V options to the device link.
	WrapperForwardsMoreOptions = ^before23
	// The linker wrapper hands sanitizer and profiling options to the link of a device that has their runtimes.
	WrapperForwardsInstrumentation = ^before23
	// A linker wrapper that only makes a fat binary is told the device's triple as its host triple.
	FatBinaryWrapperHostIsDevice = Clang22
	// An option that the linker wrapper is handed for a device counts as used.
	WrapperUsesWhatItForwards = ^before23
	// The linker wrapper takes --offload-jobs=jobserver.
	OffloadJobsTakesJobserver = ^before22
	// A bad --offload-jobs= is refused where code is compiled for a GPU, and passed over by a link.
	CompilesCheckOffloadJobs = ^before23
	// The summary that the linker wrapper is handed includes -nogpulibc and -ftime-report.
	WrapperSummaryHasCompilerOptions = Clang20
	// Without LTO, OpenMP and HIP images for SPIR-V are linked as libraries that may leave symbols undefined.
	SPIRVImagesLinkPartially = ^before23
	// A -- stands between the linker wrapper's options and the linker's.
	WrapperEndsItsOptions = before19
	// The linker wrapper is told the optimisation level even without -foffload-lto.
	WrapperAlwaysTakesLevel = ^before18
	// The linker wrapper is handed --offload-compress.
	WrapperCompresses = ^before19
)

// Traits of the device links.
const (
	// HIP's device link splits code generation into 8 partitions by default.
	HIPLinkHasPartitions = Clang21 | Clang22
	// Under ThinLTO an AMD device link turns imported functions and shared variables into local ones.
	ThinLinkLocalizesImports = ^before21
	// The host object that holds a relocatable HIP fat binary is assembled by clang, not llvm-mc.
	FatBinaryObjectUsesClang = ^before20
	// The link for --target=amdgcn-amd-amdhsa takes -r, and is given the processor and its features apart.
	AMDGPULinkTakesFeatures = ^before20
	// The link for --target=amdgcn-amd-amdhsa has its code generation options before its inputs.
	AMDGPULinkOptionsComeFirst = ^before21
	// The link for --target=amdgcn-amd-amdhsa adds the sanitizer runtimes.
	AMDGPULinkAddsSanitizers = ^before23
	// The link for --target=amdgcn-amd-amdhsa takes its processor from -march= as well as from -mcpu=.
	AMDGPULinkTakesMarch = ^before23
	// The link for --target=nvptx64-nvidia-cuda is told the PTX version, and needs no architecture under LTO.
	NVPTXLinkTakesFeatures = ^before20
	// The link for --target=nvptx64-nvidia-cuda is asked to lower global constructors.
	NVPTXLinkLowersConstructors = Clang20
	// The link for --target=nvptx64-nvidia-cuda is told where CUDA is even without --cuda-path.
	NVPTXLinkNamesToolkit = ^before22
	// NVIDIA's fatbinary is given --image3=kind=…, not --image=profile=….
	FatBinaryUsesImage3 = ^before22
	// HIP's device link is handed -mllvm.
	HIPLinkTakesLLVMOptions = ^before19
	// The link for --target=amdgcn-amd-amdhsa has -shared before its inputs.
	AMDGPULinkKindComesFirst = ^before18
	// The link for --target=nvptx64-nvidia-cuda runs clang-nvlink-wrapper. Otherwise nvlink runs, on nothing but files.
	NVPTXLinkIsWrapped = ^before19
)

// Traits of the SPIR-V tools.
const (
	// The SPIR-V linker is listed as SPIR-V::Linker, not SPIRV::Linker.
	SPIRVLinkerNameHasDash = ^before20
	// A link for SPIR-V with -flto runs llvm-lto, and is not refused.
	SPIRVLinksWithLTO = ^before23
	// With -v the SYCL linker is verbose too.
	SYCLLinkerTakesVerbose = ^before23
	// The translator for amdgcnspirv is given --spirv-allow-extra-diexpressions.
	AMDSPIRVAllowsExtraExpressions = before20
	// HIP for SPIR-V runs llvm-link with its output first, and for amdgcnspirv into a file of its own.
	SPIRVLinkHasOwnBitcodeFile = ^before22
	// LLVM's own back end, not llvm-spirv, turns linked amdgcnspirv bitcode into SPIR-V by default.
	AMDSPIRVLinkUsesBackend = ^before23
	// HIP for chipStar is translated to SPIR-V 1.2 with two extensions, not to 1.1 with all.
	ChipStarLimitsExtensions = ^before23
)

// Traits of the host link.
const (
	// The HIP runtime is linked by its full path, not as -lamdhip64, and not at all under -nogpulib.
	HIPRuntimeLinkedByPath = ^before23
	// A HIP program that writes profiles also links the part of the runtime that collects them from devices.
	HIPLinksDeviceProfiling = ^before23
	// A SYCL program is linked with libLLVMSYCL.
	SYCLLinksRuntime = ^before23
	// OpenMP's device runtime is named on the host link, as -lomptarget.devicertl, and not on each device link.
	OpenMPDeviceRuntimeOnHostLink = before21
	// With -gpulibc the GPU C libraries are named on the host link.
	GPULibcOnHostLink = before20
	// The host linker is handed -t.
	LinkerTakesTrace = ^before20
	// A linker option after -Xarch_host reaches the host link.
	XarchReachesHostLink = ^before21
	// The host linker is handed -s, -t and -u together, right after its output.
	LinkerGroupsSymbolOptions = ^before23
	// With -fveclib=ArmPL the host link adds -lamath.
	LinksArmMathLibrary = ^before20
	// The common x86-64 sanitizer runtimes come with symbol lists in the measured builds, so the link needs no --export-dynamic.
	SanitizersHaveSymbolLists = ^before21
	// A link with -r adds no sanitizer runtime.
	PartialLinkOmitsSanitizers = ^before21
	// On Windows the HIP runtime is linked even under -nostdlib.
	MSVCLinksHIPWithoutStdlib = ^before22
	// On Windows lld-link is handed the sample profile for LTO.
	MSVCLinkTakesSampleProfile = ^before21
	// A HIP source brings the HIP runtime into the link. Otherwise only --hip-link does.
	HIPSourceLinksRuntime = ^before18
	// The GPU C libraries on the host link have the vendor in their names, as in -lcgpu-amdgpu.
	GPULibcIsPerVendor = ^before19
	// The host linker is handed -pie first, and -export-dynamic twice.
	LinkerTakesPIEFirst = before18
)

// Traits of link-time optimisation.
const (
	// With -fuse-ld=lld the linker gets no LTO plugin, whatever program --ld-path names.
	LLDFlavourNeedsNoPlugin = ^before21
	// The files that LTO writes beside its output are named after -dumpdir, as in a-dwo, not a.out_dwo.
	LTOFilesFollowDumpDir = ^before22
	// With -ftime-report the LTO link times its passes.
	LTOTimesPasses = ^before20
	// The LTO link for AArch64 is told to use TLS descriptors.
	LTOEnablesAArch64TLSDescriptors = ^before21
	// The LTO link is handed -fslp-vectorize and its opposite.
	LTOTakesSLPVectorize = ^before23
	// The LTO link for x86-64 is handed -moutline. Otherwise it is ignored with a warning.
	LTOOutlinesOnX86 = ^before23
	// The LTO link calls glibc's vector library LIBMVEC, not LIBMVEC-X86.
	LTONamesLibmvecPlainly = ^before21
	// The LTO link lowers a level above -O4 to 3 with a warning, and passes over -O4.
	LTOChecksLevel = ^before22
	// The LTO link is handed -fveclib=ArmPL.
	LTOTakesArmPL = ^before18
	// -ffat-lto-objects is implemented. Otherwise it and its negation are ignored with a warning.
	HasFatLTO = ^before18
)

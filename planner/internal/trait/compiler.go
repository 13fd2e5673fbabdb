package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the SDKs and the processors, as the compiler sees them.
const (
	// CUDA 12.6 and 12.8 are known, so PTX goes up to version 8.7.
	KnowsCUDA128 = ^release.Before20
	// CUDA 12.9 is known, so PTX goes up to version 8.8.
	KnowsCUDA129 = ^release.Before22
	// CUDA 13.0 to 13.2 are known, so PTX goes up to version 9.2.
	KnowsCUDA13 = ^release.Before23
	// CUDA 12.4 to 12.8 are fully supported, so they draw no warning.
	TrustsCUDA128 = ^release.Before22
	// -mcode-object-version=6 draws a warning that the format is still in development.
	CodeObject6IsExperimental = release.Before21
	// The features of a target ID act as -mxnack and -msramecc, in that order, after all other options.
	TargetIDFeaturesAreOptions = ^release.Before23
	// CUDA 12.2 and 12.3 are known, so PTX goes up to version 8.3.
	KnowsCUDA123 = ^release.Before18
	// CUDA 12.4 and 12.5 are known, so PTX goes up to version 8.5.
	KnowsCUDA125 = ^release.Before19
	// -mcode-object-version= takes 2 and 3.
	TakesOldCodeObjects = release.Before18
	// -mcode-object-version= takes 6.
	KnowsCodeObject6 = ^release.Before19
)

// Traits of the sanitizers.
const (
	// -fsanitize=undefined includes the vptr check.
	UndefinedIncludesVptr = release.Before21
	// The handlers of undefined behaviour checks are merged by default, and local-bounds traps.
	SanitizerHandlersMerge = ^release.Before20
)

// Traits of sanitizers on GPUs.
const (
	// Each sanitizer in a list is judged by itself for an AMD GPU, and one that -Xarch_device asks for in vain is an error.
	AMDGPUSiftsSanitizers = ^release.Before22
	// The undefined behaviour checks reach AMD device jobs.
	AMDGPUHasUndefinedChecks = ^release.Before23
	// OpenMP warns about sanitizers that an AMD GPU lacks, and links the address sanitizer's runtime.
	OpenMPChecksSanitizers = ^release.Before21
)

// Traits of ROCm's bitcode libraries.
const (
	// HIP device jobs link hip.bc.
	LinksHIPBitcode = release.Before21
	// Device jobs link oclc_daz_opt, which tells the maths library whether denormals are flushed.
	LinksDenormalControl = release.Before22
	// Device jobs link oclc_correctly_rounded_sqrt.
	LinksSqrtControl = release.Before23
	// Compiling straight for an AMD GPU links the libraries into every language, not only OpenCL.
	ROCmLibrariesForEveryLanguage = release.Before21
	// Both -ffast-math and the -cl- options choose the libraries, whatever the language.
	LibrariesFollowEverySpelling = ^release.Before22
	// OpenMP device jobs link ockl.bc.
	OpenMPLinksKernelLibrary = release.Before18
)

// Traits of device jobs.
const (
	// AMD device jobs emit unwind tables.
	AMDGPUHasUnwindTables = ^release.Before23
	// -fprofile-generate and its kind reach AMD device jobs.
	AMDGPUIsProfiled = ^release.Before21
	// A triple of just amdgcn gets the defaults of an AMD GPU, not those of an unknown machine.
	BareAMDGPUTripleIsAGPU = ^release.Before23
	// HIP accepts -mcpu= on an x86-64 host, and ignores it.
	HIPAcceptsMcpu = ^release.Before20
	// Compiling C++ straight for a GPU leaves exceptions off.
	DirectGPUHasNoExceptions = ^release.Before23
	// Compiling straight for an AMD GPU checks -march= as it does -mcpu=.
	AMDGPUChecksMarch = ^release.Before23
	// amdgcnspirv is compiled without LLVM's passes.
	AMDSPIRVSkipsPasses = ^release.Before22
	// amdgcnspirv takes a code object version, keeps default visibility and is left unoptimised.
	AMDSPIRVIsAnAMDTarget = ^release.Before23
	// Compiling straight for NVPTX asks the back end to lower global constructors.
	NVPTXLowersConstructorsOnRequest = release.Before21
	// -munsafe-fp-atomics is a spelling of -fatomic-ignore-denormal-mode, and reaches every job.
	AtomicOptions = ^release.Before21
	// -fno-plt reaches device jobs too.
	NoPLTReachesEveryTarget = release.Before20
	// -ftime-trace reaches device jobs.
	DeviceJobsAreTraced = ^release.Before23
	// With -c and -o, a .dwo file is named after its job's own output, which on a device is a temporary file.
	SplitDWARFFollowsJobOutput = ^release.Before23
	// With -MD, only the host job of a HIP file writes the dependency file.
	HIPDeviceWritesNoDependencyFile = ^release.Before21
	// The new driver embeds HIP's device code as an object, where other releases hand over a fat binary.
	HIPImageIsEmbeddedObject = release.Clang21
	// CUDA jobs define __CUDA_ARCH_LIST__.
	DefinesCUDAArchList = ^release.Before22
	// OpenMP and SYCL jobs are told the other side's triple, and follow the host's processor and sign of char.
	EveryModelHasAuxTriple = ^release.Before23
	// OpenMP and SYCL jobs are given --offload-new-driver.
	NewDriverIsAlwaysNamed = ^release.Before23
	// Preprocessed OpenCL is given the default header and the built-in functions too.
	PreprocessedOpenCLGetsBuiltins = ^release.Before21
	// -fsycl has a host job and a device job, not one job that acts as the device.
	SYCLHasHostSide = ^release.Before20
	// SYCL is compiled as C++17 by default, and refuses an older standard.
	SYCLDefaultsToCXX17 = ^release.Before23
	// AMD device jobs are given -Werror=atomic-alignment.
	AMDRefusesMisalignedAtomics = ^release.Before19
	// -ffast-math implies -fgpu-approx-transcendentals, which reaches both sides under that name.
	TranscendentalsFollowFastMath = ^release.Before18
)

// Traits of OpenMP jobs.
const (
	// OpenMP on AMD GPUs hides symbols, drops -static and sifts sanitizers, as HIP does.
	OpenMPActsAsHIPOnAMD = ^release.Before23
	// OpenMP on NVPTX is compiled with -fcuda-is-device.
	OpenMPActsAsCUDAOnNVPTX = ^release.Before20
	// OpenMP on AMD GPUs reads every option twice, so that one can override a later one and draw a warning.
	OpenMPOnAMDReadsTwice = release.Clang22
	// OpenMP on SPIR-V includes the wrappers of the device functions.
	OpenMPOnSPIRVHasWrappers = ^release.Before21
	// OpenMP flushes denormals on AMD GPUs where they are slow, unless the host is x86-64.
	OpenMPFlushesOnOtherHosts = ^release.Before21
	// -fcuda-short-ptr reaches the back end even without libdevice.
	ShortPointersNeedNoLibdevice = ^release.Before20
	// OpenMP on NVPTX ignores -fpic and -fno-pic.
	OpenMPOnNVPTXIgnoresPIC = ^release.Before21
	// The host job is told the device triples with --offload-targets=, not -fopenmp-targets=.
	HostListsOffloadTargets = ^release.Before21
	// -Ofast lets OpenMP assume no thread state and no nested parallelism.
	OfastMakesOpenMPAssumptions = ^release.Before23
	// -fopenmp-cuda-teams-reduction-recs-num= is ignored with a warning.
	ReductionBufferIsAutomatic = ^release.Before23
	// OpenMP on AMD GPUs is compiled with -fcuda-is-device.
	OpenMPActsAsCUDAOnAMD = release.Before19
	// OpenMP hands the compiler an AMD target ID whole, before the processor's name, and not as features.
	OpenMPHandsOnWholeID = release.Before19
)

// Traits of optimisation and floating point.
const (
	// -Ofast draws its deprecation warning even when a later level overrides it.
	OfastWarnsWhenOverridden = ^release.Before23
	// -Og keeps variables alive for the debugger.
	OgExtendsLiveness = ^release.Before21
	// An -O level turns the vectorisers back on after -fno-vectorize.
	LevelOverridesNoVectorize = release.Before22
	// -ffp-contract= warns when it overrides -ffast-math.
	ContractionOverrideWarns = ^release.Before20
	// -ffp-model=fast honours infinities and NaNs, and -ffp-model=aggressive does not.
	FastModelKeepsInfinities = ^release.Before20
	// -fno-fast-math restores the full range of complex arithmetic.
	NoFastMathResetsComplexRange = ^release.Before21
	// Overriding the range of complex arithmetic has a warning of its own.
	ComplexRangeHasOwnWarning = ^release.Before22
	// -cl-finite-math-only also tells the back end that there are no infinities or NaNs.
	OpenCLFiniteMathReachesBackend = ^release.Before20
	// -fno-convergent-functions is handed on.
	ConvergenceCanBeTurnedOff = ^release.Before20
	// -fno-strict-overflow also lets pointers wrap, through -fwrapv-pointer.
	PointersWrapSeparately = ^release.Before20
	// -Ofast draws a warning that it is deprecated.
	OfastIsDeprecated = ^release.Before19
	// -ffast-math limits the range of complex arithmetic.
	FastMathSetsComplexRange = ^release.Before18
	// That range is called basic, not limited.
	LimitedComplexRangeIsBasic = ^release.Before19
	// On x86-64 Linux, -ffast-math tells the compiler that denormals are flushed.
	FastMathFlushesOnX86 = release.Before19
	// -fno-fast-math and -ffp-model= undo earlier options about denormals.
	StrictMathResetsDenormals = release.Before19
	// -fno-unsafe-math-optimizations makes floating-point exceptions strict.
	SafeMathTraps = release.Before19
)

// Traits of host jobs.
const (
	// A function without a frame may use the frame pointer's register.
	LeafFunctionsMayUseFrameRegister = ^release.Before22
	// AArch64 jobs are given -enable-tlsdesc.
	AArch64UsesTLSDescriptors = ^release.Before21
	// Arm's processors list sve-bitperm and ccpp as features of their own.
	ArmFeaturesAreSplit = ^release.Before20
	// -mcpu=grace has cryptographic features and lacks rand, unlike the Neoverse V2 that it builds on.
	GraceIsItsOwnProcessor = ^release.Before22
	// -mcpu=grace has cryptographic features. Otherwise it is another name for neoverse-v2.
	GraceHasCryptography = ^release.Before21
	// The Neoverse V2 and N2 have the fpac feature.
	NeoverseV2HasFPAC = ^release.Before21
	// -mcmodel=tiny is an error on x86-64.
	X86RefusesTinyModel = ^release.Before21
	// -fno-color-diagnostics is handed on.
	NoColourIsPassedOn = ^release.Before23
	// -gsce implies -gdwarf-aranges.
	SCEWantsAddressRanges = release.Before20
	// -gsce implies -gtemplate-alias.
	SCEWantsTemplateAliases = ^release.Before19
	// -fms-compatibility implies -fwrapv, and Microsoft's extensions include anonymous structures.
	MicrosoftModeWraps = ^release.Before23
	// Windows jobs give volatile Microsoft's meaning.
	MSVCVolatileByDefault = ^release.Before20
	// Windows objects are marked as fit for incremental linking.
	MSVCObjectsLinkIncrementally = release.Before23
	// Where no Visual C++ is installed, its version is taken to be 19.33, not 19.20.
	AssumesVisualStudio2022 = ^release.Before18
	// Windows jobs have -fno-strict-aliasing by default.
	MSVCRelaxesAliasing = ^release.Before19
	// -mcmodel=medium and large come with a threshold for large data.
	HasLargeDataThreshold = ^release.Before18
	// AArch64 has -fstack-clash-protection, and a guarded control stack under -mbranch-protection=standard.
	AArch64GuardsItsStacks = ^release.Before18
	// A version of AArch64 is spelled out as its features. Otherwise only -march='s extensions are.
	ArmVersionsListFeatures = ^release.Before18
	// AArch64's features are all listed, in the order of LLVM's names for them.
	ArmFeaturesAreComplete = ^release.Before19
)

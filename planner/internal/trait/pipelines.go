package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the action graph: which steps a compilation takes.
const (
	// Under the new driver, HIP links each arch with lld and bundles the results, as the legacy driver does.
	NewHIPLinksWithLLD = release.Before21
	// Under the new driver, HIP embeds bitcode in the host object and the linker wrapper then relinks that object.
	NewHIPRelinksHostObject = release.Clang21
	// Under the new driver, HIP's device compile stops before the back end.
	NewHIPSkipsBackend = release.Clang22
	// Under the new driver, -S bundles HIP's host and device assembly into one file.
	NewHIPBundlesAssembly = ^release.Before23
	// Device code for AMD and for HIP is built with LTO unless -fno-offload-lto says otherwise.
	DeviceLTOByDefault = ^release.Before23
	// -foffload-lto is read for each target, so that -Xarch_ can confine it.
	LTOPerTarget = ^release.Before23
	// -S writes a device's LLVM IR as text even where that IR is only an intermediate file.
	IntermediateIRAsText = ^release.Before23
	// The action graph shows an empty arch for the bundle of a legacy device-only HIP compile.
	GraphShowsEmptyArch = release.Before23
	// Only the legacy driver's device compiles, and the host jobs beside them, get a -cuid.
	CUIDNeedsLegacyDevice = release.Before20
	// Compiling straight for SPIR-V goes through the llvm-spirv translator.
	SPIRVNeedsTranslator = release.Before21
	// -ccc-print-bindings shows a Windows MSVC triple with the Visual C++ version that Clang assumes.
	BindingsShowMSVCVersion = ^release.Before23
	// The names of saved temporary files hold that version too.
	SavedNamesHoldMSVCVersion = ^release.Before20
	// llvm-spirv also assembles SPIR-V text.
	TranslatorAssembles = release.Before20
	// A bare amdgcn triple is linked by lld, and not by gcc.
	BareAMDGPULinksItself = ^release.Before23
	// --gpu-bundle-output and its negation act on any output, not only on that of a device-only HIP compile.
	BundleFlagActsOnAnyOutput = ^release.Before22
	// Messages spell the flag --offload-device-only, and not --cuda-device-only.
	NamesOffloadDeviceOnly = ^release.Before22
	// The new driver checks and honours -fhip-emit-relocatable.
	NewHIPEmitsRelocatable = ^release.Before22
	// Under the new driver, a device-only compile bundles its code objects despite --no-gpu-bundle-output.
	AlwaysBundlesCodeObjects = release.Clang22
	// HIP code for SPIR-V stays bitcode until its link, unless -use-spirv-backend lets the compiler finish it.
	KeepsSPIRVAsBitcode = release.Clang22
	// The legacy driver compiles amdgcnspirv to an object when other archs come with it.
	MixedSPIRVIsAssembled = release.Clang20
	// -c is reported as unused beside a flag that stops earlier, such as -S.
	ReportsOverruledCompileFlag = ^release.Before20
	// Under the new driver, CUDA reports --offload-arch as unused unless a device is compiled for one.
	CUDAReportsIdleArchs = release.Before21
	// With its triples named, OpenMP reports --offload-arch as unused unless a device is compiled for.
	OpenMPReportsIdleArchs = ^release.Clang21
	// An -Xarch_ rule for a whole device triple, or for the host, is not reported as unused if that side has no job.
	ReadsWideRulesEarly = ^release.Before21
	// When OpenMP builds for devices only, the host's bitcode job gets the -Xarch_ options of the last one.
	HostBitcodeTakesDeviceArch = ^release.Before21
	// One object or library among the inputs of a link keeps the compiler's options from being reported as unused.
	AnyLinkerInputExcusesOptions = release.Before20
	// Under the new driver, a device-only compile bundles HIP's code objects.
	NewHIPBundlesDeviceOnly = ^release.Before19
	// NVIDIA's machine code is in .cubin files, which -ccc-print-bindings shows as .o.
	MachineCodeIsNamedCubin = release.Before19
	// Under the new driver, HIP reports --offload-arch as unused unless a device is compiled for one.
	NewHIPReportsIdleArchs = release.Before19
	// A precompiled header's name ends in .gch, not .pch.
	PrecompiledHeadersEndInGCH = release.Before18
	// Preprocessed OpenCL has the type of preprocessed C.
	OpenCLPreprocessesToC = release.Before18
	// A command that only links reports --offload-arch as unused, unless it chooses what is linked.
	LinksReportIdleArchs = release.Before18
)

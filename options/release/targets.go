package release

// Traits of the option model: which targets a command line names, and what a rule reaches.
const (
	// --offload= and --offload-targets= name any triples for any model, and two models at once are refused.
	TriplesServeEveryModel = ^(Clang19 | Clang20 | Clang21)
	// A triple may start with amdgpu as well as amdgcn.
	KnowsAMDGPUTriple = ^(Clang19 | Clang20 | Clang21 | Clang22)
	// -fsycl compiles for a device as well as for the host.
	OffloadsSYCL = ^Clang19
	// -foffload-via-llvm offloads C and C++ sources too, not only CUDA and HIP.
	ViaLLVMTakesAnyLanguage = ^(Clang19 | Clang20 | Clang21)
	// OpenMP and SYCL ignore --no-offload-new-driver. Otherwise that flag silently drops their device jobs.
	OpenMPForcesNewDriver = Clang19 | Clang20 | Clang21 | Clang22
	// OpenMP refuses a command whose archs were all removed. Otherwise it builds the host alone.
	OpenMPNeedsAnArch = Clang19 | Clang20 | Clang21
	// OpenMP takes --offload-arch=amdgcnspirv.
	OpenMPKnowsAMDSPIRV = ^Clang21
	// The -march= of -Xopenmp-target binds the device jobs to that arch, so that -Xarch_ can match it.
	MarchBindsOpenMPArch = ^(Clang19 | Clang20)
	// An empty element in a list of archs is an error. Otherwise it is skipped.
	RefusesEmptyArch = Clang19 | Clang20
	// --no-offload-arch= refuses an unknown ID.
	ChecksRemovedArch = Clang19 | Clang20 | Clang21
	// Features after an NVIDIA arch, as in sm_80:xnack+, are ignored and not refused.
	IgnoresNVIDIAFeatures = Clang20 | Clang21
	// The legacy driver calls an unknown HIP processor an "invalid target ID".
	UnknownHIPArchIsInvalidID = Clang19 | Clang20 | Clang21
	// The legacy driver builds archs in the order of the processor table, and not in alphabetical order.
	LegacyOrdersByTable = ^(Clang19 | Clang20 | Clang21 | Clang22)
	// The legacy driver builds amdgcnspirv under the amdgcn triple when other archs come with it.
	LegacySPIRVSharesTriple = Clang19 | Clang20 | Clang21 | Clang22
	// -Xarch_ refuses -O1, -O2, -Os and -Og; --optimize=2 works.
	XarchRefusesOptimization = Clang19 | Clang20
	// -Xarch_ takes the first field of a triple, as in -Xarch_amdgcn.
	XarchTakesTripleArch = ^(Clang19 | Clang20)
	// -Xarch_ takes a whole triple, and amdgpu.
	XarchTakesTriple = ^(Clang19 | Clang20 | Clang21 | Clang22)
	// Device triples are built in a fixed order of architectures, and not in alphabetical order.
	OrdersTriplesByArchitecture = ^(Clang19 | Clang20 | Clang21 | Clang22)
	// The new driver accepts conflicting IDs as long as it compiles no device code.
	ChecksConflictsLate = ^(Clang19 | Clang20 | Clang21)
	// HIP refuses amdgcnspirv beside any other arch.
	SPIRVStandsAlone = Clang19
	// Under the new driver, HIP refuses amdgcnspirv beside any other arch.
	NewHIPRefusesMixedSPIRV = Clang20 | Clang21
	// CUDA for a SPIR-V triple has no default arch.
	CUDASPIRVHasNoArch = ^(Clang19 | Clang20 | Clang21 | Clang22)
)

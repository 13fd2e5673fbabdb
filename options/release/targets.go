package release

// Traits of the option model: which targets a command line names, and what a rule reaches.
const (
	// --offload= and --offload-targets= name any triples for any model, and two models at once are refused.
	TriplesServeEveryModel = ^before22
	// A triple may start with amdgpu as well as amdgcn.
	KnowsAMDGPUTriple = ^before23
	// -fsycl compiles for a device as well as for the host.
	OffloadsSYCL = ^before20
	// -foffload-via-llvm offloads C and C++ sources too, not only CUDA and HIP.
	ViaLLVMTakesAnyLanguage = ^before22
	// OpenMP and SYCL ignore --no-offload-new-driver. Otherwise that flag silently drops their device jobs.
	OpenMPForcesNewDriver = before23
	// OpenMP refuses a command whose archs were all removed. Otherwise it builds the host alone.
	OpenMPNeedsAnArch = before22
	// OpenMP takes --offload-arch=amdgcnspirv.
	OpenMPKnowsAMDSPIRV = ^Clang21
	// The -march= of -Xopenmp-target binds the device jobs to that arch, so that -Xarch_ can match it.
	MarchBindsOpenMPArch = ^before21
	// An empty element in a list of archs is an error. Otherwise it is skipped.
	RefusesEmptyArch = before21
	// --no-offload-arch= refuses an unknown ID.
	ChecksRemovedArch = before22
	// Features after an NVIDIA arch, as in sm_80:xnack+, are ignored and not refused.
	IgnoresNVIDIAFeatures = Clang20 | Clang21
	// The legacy driver calls an unknown HIP processor an "invalid target ID".
	UnknownHIPArchIsInvalidID = before22
	// The legacy driver builds archs in the order of the processor table, and not in alphabetical order.
	LegacyOrdersByTable = ^before23
	// The legacy driver builds amdgcnspirv under the amdgcn triple when other archs come with it.
	LegacySPIRVSharesTriple = before23
	// -Xarch_ refuses -O1, -O2, -Os and -Og; --optimize=2 works.
	XarchRefusesOptimization = before21
	// -Xarch_ takes the first field of a triple, as in -Xarch_amdgcn.
	XarchTakesTripleArch = ^before21
	// -Xarch_ takes a whole triple, and amdgpu.
	XarchTakesTriple = ^before23
	// -Xarch_ can carry -fxray-instrument and the other XRay options. Otherwise they are dropped as unused.
	XarchReachesXRay = ^before21
	// Device triples are built in a fixed order of architectures, and not in alphabetical order.
	OrdersTriplesByArchitecture = ^before23
	// The new driver accepts conflicting IDs as long as it compiles no device code.
	ChecksConflictsLate = ^before22
	// The new driver accepts conflicting IDs while it compiles no device code, unless they must tell OpenMP the triple.
	KnownTriplesDeferConflicts = before21
	// HIP refuses amdgcnspirv beside any other arch.
	SPIRVStandsAlone = before20
	// Under the new driver, HIP refuses amdgcnspirv beside any other arch.
	NewHIPRefusesMixedSPIRV = Clang20 | Clang21
	// CUDA for a SPIR-V triple has no default arch.
	CUDASPIRVHasNoArch = ^before23
	// An OpenMP triple with no arch needs the machine's own GPU even if no device code is compiled.
	OpenMPAlwaysDetectsArch = Clang21
	// An unknown option with two dashes is an "unsupported option", not an "unknown argument".
	UnknownLongOptionIsUnsupported = before18
	// The error about a processor with no triple ends in a full stop.
	MessagesEndInFullStop = before19
	// The new driver builds archs in the order of a hash table, and not in alphabetical order.
	NewDriverOrdersByHash = before19
)

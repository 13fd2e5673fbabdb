package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the option model: which targets a command line names, and what a rule reaches.
const (
	// A triple may start with amdgpu as well as amdgcn.
	KnowsAMDGPUTriple = ^release.Before23
	// -foffload-via-llvm offloads C and C++ sources too, not only CUDA and HIP.
	ViaLLVMTakesAnyLanguage = ^release.Before22
	// OpenMP and SYCL ignore --no-offload-new-driver. Otherwise that flag silently drops their device jobs.
	OpenMPForcesNewDriver = release.Before23
	// OpenMP refuses a command whose archs were all removed. Otherwise it builds the host alone.
	OpenMPNeedsAnArch = release.Before22
	// OpenMP takes --offload-arch=amdgcnspirv.
	OpenMPKnowsAMDSPIRV = ^release.Clang21
	// The -march= of -Xopenmp-target binds the device jobs to that arch, so that -Xarch_ can match it.
	MarchBindsOpenMPArch = ^release.Before21
	// An empty element in a list of archs is an error. Otherwise it is skipped.
	RefusesEmptyArch = release.Before21
	// Features after an NVIDIA arch, as in sm_80:xnack+, are ignored and not refused.
	IgnoresNVIDIAFeatures = release.Clang20 | release.Clang21
	// The legacy driver calls an unknown HIP processor an "invalid target ID".
	UnknownHIPArchIsInvalidID = release.Before22
	// The legacy driver builds archs in the order of the processor table, and not in alphabetical order.
	LegacyOrdersByTable = ^release.Before23
	// The legacy driver builds amdgcnspirv under the amdgcn triple when other archs come with it.
	LegacySPIRVSharesTriple = release.Before23
	// Device triples are built in a fixed order of architectures, and not in alphabetical order.
	OrdersTriplesByArchitecture = ^release.Before23
	// The new driver accepts conflicting IDs as long as it compiles no device code.
	ChecksConflictsLate = ^release.Before22
	// The new driver accepts conflicting IDs while it compiles no device code, unless they must tell OpenMP the triple.
	KnownTriplesDeferConflicts = release.Before21
	// HIP refuses amdgcnspirv beside any other arch.
	SPIRVStandsAlone = release.Before20
	// Under the new driver, HIP refuses amdgcnspirv beside any other arch.
	NewHIPRefusesMixedSPIRV = release.Clang20 | release.Clang21
	// CUDA for a SPIR-V triple has no default arch.
	CUDASPIRVHasNoArch = ^release.Before23
	// An OpenMP triple with no arch needs the machine's own GPU even if no device code is compiled.
	OpenMPAlwaysDetectsArch = release.Clang21
	// An unknown option with two dashes is an "unsupported option", not an "unknown argument".
	UnknownLongOptionIsUnsupported = release.Before18
	// The error about a processor with no triple ends in a full stop.
	MessagesEndInFullStop = release.Before19
	// The new driver builds archs in the order of a hash table, and not in alphabetical order.
	NewDriverOrdersByHash = release.Before19
)

package release

// Traits of sanitizers on GPUs.
const (
	// -fno-gpu-sanitize keeps every other option from the device jobs of HIP, by mistake.
	NoGPUSanitizeDropsOptions = Clang22
)

// Traits of OpenMP jobs.
const (
	// -mcode-object-version= reaches the device jobs and the linker wrapper of OpenMP.
	OpenMPTakesCodeObjectVersion = ^Before18
)

package release

// Traits of the action graph: which steps a compilation takes.
const (
	// HIP uses the new offload driver by default, so the linker wrapper and not the bundler makes the fat binary.
	HIPUsesLinkerWrapper = ^(Clang19 | Clang20 | Clang21 | Clang22)
	// CUDA uses the new offload driver by default, which embeds no PTX unless asked.
	CUDAUsesLinkerWrapper = ^Clang19
)

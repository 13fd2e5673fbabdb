package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the action graph: which steps a compilation takes.
const (
	// HIP uses the new offload driver by default, so the linker wrapper and not the bundler makes the fat binary.
	HIPUsesLinkerWrapper = ^release.Before23
	// CUDA uses the new offload driver by default, which embeds no PTX unless asked.
	CUDAUsesLinkerWrapper = ^release.Before20
)

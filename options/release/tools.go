package release

// Traits of the linker wrapper.
const (
	// The linker wrapper is handed each triple's own options, such as those after -Xarch_device, and not just a summary of the host's.
	WrapperForwardsPerTriple = ^Before21
)

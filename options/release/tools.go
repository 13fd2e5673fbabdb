package release

// Traits of the SPIR-V tools.
const (
	// The SPIR-V linker is listed as SPIR-V::Linker, not SPIRV::Linker.
	SPIRVLinkerNameHasDash = ^Clang19
)

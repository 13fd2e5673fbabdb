package release

// Traits of the action graph: which steps a compilation takes.
const (
	// The action graph shows a device's triple normalised, and not as it was written.
	GraphNormalisesTriples = Before23
	// Under the new driver, CUDA's fat binary is offered each arch's PTX, and --cuda-include-ptx= decides.
	NewCUDAOffersPTX = ^Before19
)

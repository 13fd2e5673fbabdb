package release

// Traits of the option model: which targets a command line names, and what a rule reaches.
const (
	// --offload= and --offload-targets= name any triples for any model, and two models at once are refused.
	TriplesServeEveryModel = ^Before22
	// -fsycl compiles for a device as well as for the host.
	OffloadsSYCL = ^Before20
	// --no-offload-arch= refuses an unknown ID.
	ChecksRemovedArch = Before22
	// -Xarch_ refuses -O1, -O2, -Os and -Og; --optimize=2 works.
	XarchRefusesOptimization = Before21
	// -Xarch_ takes the first field of a triple, as in -Xarch_amdgcn.
	XarchTakesTripleArch = ^Before21
	// -Xarch_ takes a whole triple, and amdgpu.
	XarchTakesTriple = ^Before23
)

package release

const (
	before20 = Clang19
	before21 = before20 | Clang20
	before22 = before21 | Clang21
	before23 = before22 | Clang22
)

// Traits of the SDKs and the processors, as the compiler sees them.
const (
	// CUDA 12.6 and 12.8 are known, so PTX goes up to version 8.7.
	KnowsCUDA128 = ^before20
	// CUDA 12.9 is known, so PTX goes up to version 8.8.
	KnowsCUDA129 = ^before22
	// CUDA 13.0 to 13.2 are known, so PTX goes up to version 9.2.
	KnowsCUDA13 = ^before23
	// -mcode-object-version=6 draws a warning that the format is still in development.
	CodeObject6IsExperimental = before21
	// The features of a target ID act as -mxnack and -msramecc, in that order, after all other options.
	TargetIDFeaturesAreOptions = ^before23
)

// Traits of the sanitizers.
const (
	// -fsanitize=undefined includes the vptr check.
	UndefinedIncludesVptr = before21
	// The handlers of undefined behaviour checks are merged by default, and local-bounds traps.
	SanitizerHandlersMerge = ^before20
)

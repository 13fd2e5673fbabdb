package release

// flangProfiles are the releases of LLVM's Fortran compiler. It is Clang's driver
// in another mode, so each has the defaults and the traits of that Clang.
var flangProfiles = [...]Profile{
	flangOf(19, "19.1.7"), flangOf(20, "20.1.8"), flangOf(21, "21.1.8"), flangOf(22, "22.1.8"), flangOf(23, "23.1.3"),
}

func flangOf(number int, version string) Profile {
	p := profiles[number-profiles[0].Number]
	p.Family, p.Version = Flang, version
	return p
}

// Traits of flang's driver.
const (
	// An option of the front end is answered with -Xflang, and not with -Xclang.
	FlangSuggestsXflang = ^Before22
	// -x f95 names a source, and -x f95-cpp-input what the preprocessor makes of it. Otherwise it is the other way round.
	FlangSourceIsF95 = ^Before21
	// What is already preprocessed goes through the preprocessor again.
	FlangPreprocessesAgain = ^Before20
)

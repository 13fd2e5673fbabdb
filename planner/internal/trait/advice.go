package trait

import "github.com/offdrv/offdrv/options/release"

// Traits that are mistakes of a release. offdrv does not repeat them, and warns.
const (
	// OpenMP's runtime loads the code of a generic target.
	OpenMPLoadsGenericCode = ^release.Before20
)

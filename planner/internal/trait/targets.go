package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of the option model: which targets a command line names, and what a rule reaches.
const (
	// -Xarch_ can carry -fxray-instrument and the other XRay options. Otherwise they are dropped as unused.
	XarchReachesXRay = ^release.Before21
)

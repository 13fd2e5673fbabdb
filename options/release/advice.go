package release

// Traits that are mistakes of a release. offdrv does not repeat them, and warns.
const (
	// The legacy driver builds only the first arch of a comma-separated list.
	LegacyBuildsFirstOfList = Clang21
	// Where no triple is named, --no-offload-arch= removes an ID only if it is spelled as it was added.
	RemovesBySpelling = ^Before22
	// Where no triple is named, OpenMP takes an alias such as fiji for a second processor.
	OpenMPSplitsAliases = Before21
)

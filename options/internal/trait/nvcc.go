package trait

import "github.com/offdrv/offdrv/options/release"

// The traits of nvcc's command line.
const (
	// NVCCGroupsInBrackets: in every list, square brackets hide commas and are removed.
	NVCCGroupsInBrackets = release.NVCC121 - 1
	// NVCCRefusesLTOWithEWP: -dlto is refused with -ewp.
	NVCCRefusesLTOWithEWP = ^(release.NVCC122 - 1)
	// NVCCRefusesEscapedQuotes: a backslash before a quote in -gencode is an error of its own.
	NVCCRefusesEscapedQuotes = ^(release.NVCC124 - 1)
	// NVCCChecksArchLate: an unknown -arch is an unsupported architecture, and not an undefined value.
	NVCCChecksArchLate = ^(release.NVCC128 - 1)
	// NVCCMakesFamilyCodeFromOlderPTX: code such as sm_100f may come from the PTX of an older major version.
	NVCCMakesFamilyCodeFromOlderPTX = ^(release.NVCC131 - 1)
	// NVCCDeprecatesOldArchs: a warning says that the archs before 75 will go.
	NVCCDeprecatesOldArchs = release.NVCC128 | release.NVCC129
)

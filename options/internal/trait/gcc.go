package trait

import "github.com/offdrv/offdrv/options/release"

// The traits of GCC.
const (
	// GCCHardens has -fhardened.
	GCCHardens = release.FromGCC14
	// GCCChecksAMDArchFirst has amdgcn's mkoffload refuse a -march= before any other option is read.
	GCCChecksAMDArchFirst = release.FromGCC14
	// GCCQuotesModelsForAMD has amdgcn's mkoffload put -fopenmp and -fopenacc in quotes.
	GCCQuotesModelsForAMD = release.FromGCC14
)

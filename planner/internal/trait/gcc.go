package trait

import "github.com/offdrv/offdrv/options/release"

// The traits of GCC.
const (
	// GCCStoresPIE stores Debian's default as -fPIE, where it was -fPIC.
	GCCStoresPIE = release.FromGCC13
	// GCCHandsOnUnwindTables gives lto1 the host's options for unwind tables.
	GCCHandsOnUnwindTables = release.FromGCC13
	// GCCHandsOnHostABI gives lto1 -foffload-abi-host-opts= and -mfake-exceptions.
	GCCHandsOnHostABI = release.FromGCC15
	// GCCHandsOnLibm gives the devices the host's -lm and -lgfortran.
	GCCHandsOnLibm = release.FromGCC14
	// GCCHandsOnLibstdcxx gives the devices the host's -lstdc++.
	GCCHandsOnLibstdcxx = release.FromGCC15

	// GCCNamesDefaultISA gives nvptx's lto1 a -misa= even if none was asked for.
	GCCNamesDefaultISA = release.FromGCC13
	// GCCKeepsLastISA gives nvptx's lto1 only the last -misa=, and the last -mptx=.
	GCCKeepsLastISA = release.FromGCC15
	// GCCKeepsLastAMDArch gives amdgcn's lto1 only the last -march=.
	GCCKeepsLastAMDArch = release.FromGCC14
	// GCCNamesCodeObjectVersion tells the assembler the code object version for every arch.
	GCCNamesCodeObjectVersion = release.FromGCC14
	// GCCSetsSRAMECCOfAnyArch writes -msram-ecc= into the code of every arch. The
	// releases before it ignore the option unless the arch is a CDNA one.
	GCCSetsSRAMECCOfAnyArch = release.FromGCC15
	// GCCTurnsSRAMECCOff gives lto1 -msram-ecc=off for an arch that cannot set it.
	GCCTurnsSRAMECCOff = release.GCC12
)

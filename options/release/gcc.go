package release

// The releases of GCC, as Debian configures them.
var gccProfiles = [...]Profile{
	{Family: GCC, Number: 12, Version: "12.4.0", DefaultAMDArch: "gfx803", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: gcc12},
	{Family: GCC, Number: 13, Version: "13.3.0", DefaultAMDArch: "gfx803", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: gcc13},
	{Family: GCC, Number: 14, Version: "14.4.0", DefaultAMDArch: "gfx900", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: gcc14},
	{Family: GCC, Number: 15, Version: "15.3.0", DefaultAMDArch: "gfx900", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 4, gcc: gcc15},
	{Family: GCC, Number: 16, Version: "16.2.0", DefaultAMDArch: "gfx90a", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 4, gcc: gcc16},
}

// A GCCSet is a set of GCC's releases. As with a [Set], a complement also holds
// the releases still to be added.
type GCCSet uint16

const (
	gcc12 GCCSet = 1 << iota
	gcc13
	gcc14
	gcc15
	gcc16

	// EveryGCC holds all releases, and the others those from one on.
	EveryGCC  = ^GCCSet(0)
	FromGCC13 = EveryGCC &^ gcc12
	FromGCC14 = FromGCC13 &^ gcc13
	FromGCC15 = FromGCC14 &^ gcc14
	FromGCC16 = FromGCC15 &^ gcc15
)

// HasGCC reports whether p is a release of GCC that has a trait, or is in a table row's set.
func (p *Profile) HasGCC(s GCCSet) bool { return p.gcc&s != 0 }

// The traits of GCC.
const (
	// GCCStoresPIE stores Debian's default as -fPIE, where it was -fPIC.
	GCCStoresPIE = FromGCC13
	// GCCHardens has -fhardened.
	GCCHardens = FromGCC14
	// GCCStoresHardening stores the -fcf-protection that -fhardened turns on.
	GCCStoresHardening = FromGCC15
	// GCCHandsOnUnwindTables gives lto1 the host's options for unwind tables.
	GCCHandsOnUnwindTables = FromGCC13
	// GCCHandsOnHostABI gives lto1 -foffload-abi-host-opts= and -mfake-exceptions.
	GCCHandsOnHostABI = FromGCC15
	// GCCHandsOnLibm gives the devices the host's -lm and -lgfortran.
	GCCHandsOnLibm = FromGCC14
	// GCCHandsOnLibstdcxx gives the devices the host's -lstdc++.
	GCCHandsOnLibstdcxx = FromGCC15

	// GCCNamesDefaultISA gives nvptx's lto1 a -misa= even if none was asked for.
	GCCNamesDefaultISA = FromGCC13
	// GCCKeepsLastISA gives nvptx's lto1 only the last -misa=, and the last -mptx=.
	GCCKeepsLastISA = FromGCC15
	// GCCKeepsLastAMDArch gives amdgcn's lto1 only the last -march=.
	GCCKeepsLastAMDArch = FromGCC14
	// GCCChecksAMDArchFirst has amdgcn's mkoffload refuse a -march= before any other option is read.
	GCCChecksAMDArchFirst = FromGCC14
	// GCCQuotesModelsForAMD has amdgcn's mkoffload put -fopenmp and -fopenacc in quotes.
	GCCQuotesModelsForAMD = FromGCC14
	// GCCNamesCodeObjectVersion tells the assembler the code object version for every arch.
	GCCNamesCodeObjectVersion = FromGCC14

	// GCCSetsXNACK has -mxnack=. The releases before it build all code with xnack off.
	GCCSetsXNACK = FromGCC14
	// GCCAssemblesWithDefaultXNACK tells the assembler that xnack is off for an arch
	// whose default that is, whatever lto1 was told.
	GCCAssemblesWithDefaultXNACK = ^FromGCC16
	// GCCSetsSRAMECCOfAnyArch writes -msram-ecc= into the code of every arch. The
	// releases before it pass over the option unless the arch is a CDNA one.
	GCCSetsSRAMECCOfAnyArch = FromGCC15
	// GCCTurnsSRAMECCOff gives lto1 -msram-ecc=off for an arch that cannot set it.
	GCCTurnsSRAMECCOff = gcc12
)

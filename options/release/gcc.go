package release

// The releases of GCC, as Debian configures them.
var gccProfiles = [...]Profile{
	{Family: GCC, Number: 12, Version: "12.4.0", DefaultAMDArch: "gfx803", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: GCC12},
	{Family: GCC, Number: 13, Version: "13.3.0", DefaultAMDArch: "gfx803", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: GCC13},
	{Family: GCC, Number: 14, Version: "14.4.0", DefaultAMDArch: "gfx900", DefaultNVIDIAArch: "sm_30", CodeObjectVersion: 4, gcc: GCC14},
	{Family: GCC, Number: 15, Version: "15.3.0", DefaultAMDArch: "gfx900", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 4, gcc: GCC15},
	{Family: GCC, Number: 16, Version: "16.2.0", DefaultAMDArch: "gfx90a", DefaultNVIDIAArch: "sm_52", CodeObjectVersion: 4, gcc: GCC16},
}

// A GCCSet is a set of GCC's releases. As with a [Set], a complement also holds
// the releases still to be added.
type GCCSet uint16

const (
	GCC12 GCCSet = 1 << iota
	GCC13
	GCC14
	GCC15
	GCC16

	// EveryGCC holds all releases, and the others those from one on.
	EveryGCC  = ^GCCSet(0)
	FromGCC13 = EveryGCC &^ GCC12
	FromGCC14 = FromGCC13 &^ GCC13
	FromGCC15 = FromGCC14 &^ GCC14
	FromGCC16 = FromGCC15 &^ GCC15
)

// HasGCC reports whether p is a release of GCC that has a trait, or is in a table row's set.
func (p *Profile) HasGCC(s GCCSet) bool { return p.gcc&s != 0 }

// The traits of GCC.
const (
	// GCCStoresHardening stores the -fcf-protection that -fhardened turns on.
	GCCStoresHardening = FromGCC15

	// GCCSetsXNACK has -mxnack=. The releases before it build all code with xnack off.
	GCCSetsXNACK = FromGCC14

	// GCCAssemblesWithDefaultXNACK tells the assembler that xnack is off for an arch
	// whose default that is, whatever lto1 was told.
	GCCAssemblesWithDefaultXNACK = ^FromGCC16
)

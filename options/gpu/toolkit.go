package gpu

import (
	"slices"
	"strconv"
)

// A CUDAVersion is a version of the CUDA toolkit, as 100*major + minor.
type CUDAVersion int

// String returns the version as people write it, "12.9", or "" for the zero version.
func (v CUDAVersion) String() string {
	if v == 0 {
		return ""
	}
	return strconv.Itoa(v.Major()) + "." + strconv.Itoa(int(v%100))
}

// Major returns the 12 of 12.9.
func (v CUDAVersion) Major() int { return int(v / 100) }

// A PTXVersion is a version of the PTX instruction set, as 10*major + minor.
type PTXVersion int

// String returns the version as PTX's .version line has it, such as "8.7".
func (v PTXVersion) String() string { return strconv.Itoa(int(v/10)) + "." + strconv.Itoa(int(v%10)) }

// A Toolkit is what one release of CUDA needs from the driver and the host compiler.
type Toolkit struct {
	Version CUDAVersion
	Driver  DriverVersion // the branch of the driver that came with it, which its PTX needs
	PTX     PTXVersion    // what its compiler writes

	// The newest host compilers that it accepts, or 0 if that is not known. GCC and
	// Clang go by their major version, and MSVC by _MSC_VER.
	GCC, Clang, MSVC int

	Unconfirmed bool // the row comes from no release notes and no real toolkit
}

// The compilers are those in crt/host_config.h of each release's last update.
var toolkits = [...]Toolkit{
	{Version: 1100, Driver: 450_000, PTX: 70, GCC: 9, Clang: 9},
	{Version: 1101, Driver: 455_000, PTX: 71, GCC: 10, Clang: 10},
	{Version: 1102, Driver: 460_000, PTX: 72, GCC: 10, Clang: 11},
	{Version: 1103, Driver: 465_000, PTX: 73, GCC: 10, Clang: 11},
	{Version: 1104, Driver: 470_000, PTX: 74, GCC: 11, Clang: 12},
	{Version: 1105, Driver: 495_000, PTX: 75, GCC: 11, Clang: 12},
	{Version: 1106, Driver: 510_000, PTX: 76, GCC: 11, Clang: 13},
	{Version: 1107, Driver: 515_000, PTX: 77, GCC: 11, Clang: 13},
	{Version: 1108, Driver: 520_000, PTX: 78, GCC: 11, Clang: 14},
	{Version: 1200, Driver: 525_000, PTX: 80, GCC: 12, Clang: 14, MSVC: 1939},
	{Version: 1201, Driver: 530_000, PTX: 81, GCC: 12, Clang: 15, MSVC: 1939},
	{Version: 1202, Driver: 535_000, PTX: 82, GCC: 12, Clang: 16, MSVC: 1939},
	{Version: 1203, Driver: 545_000, PTX: 83, GCC: 12, Clang: 16},
	{Version: 1204, Driver: 550_000, PTX: 84, GCC: 13, Clang: 17, MSVC: 1949},
	{Version: 1205, Driver: 555_000, PTX: 85, GCC: 13, Clang: 17},
	{Version: 1206, Driver: 560_000, PTX: 85, GCC: 13, Clang: 18, MSVC: 1949},
	{Version: 1208, Driver: 570_000, PTX: 87, GCC: 14, Clang: 19, MSVC: 1949},
	{Version: 1209, Driver: 575_000, PTX: 88, GCC: 14, Clang: 19, MSVC: 1949},
	{Version: 1300, Driver: 580_000, PTX: 90, GCC: 15, Clang: 20, MSVC: 1949},
	{Version: 1301, Driver: 590_000, PTX: 91, GCC: 15, Clang: 21, MSVC: 1949},
	{Version: 1302, Driver: 595_000, PTX: 92, GCC: 15, Clang: 21, MSVC: 1959},
	{Version: 1303, Driver: 610_000, PTX: 93, GCC: 15, Clang: 21},
	{Version: 1304, Driver: 615_000, PTX: 94, GCC: 16, Clang: 22, Unconfirmed: true},
}

// Toolkits returns the known releases of CUDA, oldest first.
func Toolkits() []Toolkit { return slices.Clone(toolkits[:]) }

// Toolkit returns the row of a version, and whether there is one.
func (v CUDAVersion) Toolkit() (Toolkit, bool) {
	return findToolkit(func(t Toolkit) bool { return t.Version == v })
}

// Toolkit returns the first release of CUDA that writes a version of PTX, and whether there is one.
func (v PTXVersion) Toolkit() (Toolkit, bool) {
	return findToolkit(func(t Toolkit) bool { return t.PTX == v })
}

func findToolkit(matches func(Toolkit) bool) (Toolkit, bool) {
	if i := slices.IndexFunc(toolkits[:], matches); i >= 0 {
		return toolkits[i], true
	}
	return Toolkit{}, false
}

// InToolkit reports whether a release of CUDA can build for p, whatever compiler
// calls it. A release newer than all in [Toolkits] is taken to have the newest one's archs.
func (p *Processor) InToolkit(v CUDAVersion) bool {
	first, last := p.Toolkits()
	return p.Vendor == NVIDIA && first <= v && (last == 0 || v <= last)
}

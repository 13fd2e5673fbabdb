package gpu

import (
	"fmt"
	"strconv"
	"strings"
)

// A DriverVersion is a version of NVIDIA's driver, as 1000*major + minor. The zero
// version is none. Windows numbers each branch a little higher than Linux does, and
// still below the next branch, so the same comparisons hold for both.
type DriverVersion int

// FirstZstdDriver is the first driver that can load an image compressed with zstd.
const FirstZstdDriver DriverVersion = 550_000

// ParseDriverVersion reads "570", "570.86" or "570.86.15".
func ParseDriverVersion(text string) (DriverVersion, error) {
	fields := append(strings.SplitN(text, ".", 3), "0", "0")
	var numbers [3]uint64
	for i := range numbers {
		n, err := strconv.ParseUint(fields[i], 10, 16)
		if err != nil || n > 999 {
			return 0, fmt.Errorf("'%s' is not a version of NVIDIA's driver; write it like 570.86", text)
		}
		numbers[i] = n
	}
	if numbers[0] < 100 {
		return 0, fmt.Errorf("'%s' is not a version of NVIDIA's driver; write what nvidia-smi prints as the driver's, like 570.86, and not CUDA's", text)
	}
	return DriverVersion(1000*numbers[0] + numbers[1]), nil
}

// Major returns the 570 of 570.86.
func (d DriverVersion) Major() int { return int(d / 1000) }

// String returns "570.86", "570" for a whole branch, or "" for the zero version.
func (d DriverVersion) String() string {
	switch {
	case d == 0:
		return ""
	case d%1000 == 0:
		return strconv.Itoa(d.Major())
	}
	return fmt.Sprintf("%d.%02d", d.Major(), int(d%1000))
}

// AtLeast reports whether d is as new as another version. A branch alone, such as
// 450, stands for its last update.
func (d DriverVersion) AtLeast(other DriverVersion) bool {
	return d >= other || d%1000 == 0 && d.Major() == other.Major()
}

// MinDriver returns the oldest driver on which a program of this toolkit starts and
// loads its machine code. That is the same for a whole major version. It is 0 if not known.
func (v CUDAVersion) MinDriver() DriverVersion {
	if v.Major() == 11 {
		return 450_080 // compatibility between minor versions came in this update
	}
	first, _ := CUDAVersion(100 * v.Major()).Toolkit()
	return first.Driver
}

// lastDrivers gives the last branch that drives each retired family, and the first that does not.
var lastDrivers = [...]struct {
	family       string
	last, beyond DriverVersion
}{
	{"fermi", 390_000, 396_000}, // unconfirmed
	{"kepler", 470_000, 495_000},
	{"maxwell", 580_000, 590_000},
	{"pascal", 580_000, 590_000},
	{"volta", 580_000, 590_000},
}

// LastDriver returns the last branch that drives p, and whether a driver is past it. The
// branch is 0 for a current GPU, and for a Jetson, whose drivers have their own numbers.
func (p *Processor) LastDriver(d DriverVersion) (last DriverVersion, past bool) {
	for _, row := range &lastDrivers {
		if row.family == p.Family && !p.Jetson {
			return row.last, d >= row.beyond
		}
	}
	return 0, false
}

package binary

import (
	"bytes"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/options/gpu"
)

// builtBy records evidence of the CUDA toolkit. The newest counts, since the driver must serve it.
func (r *reader) builtBy(t load.Toolkit) {
	known := &r.found.Toolkit
	switch {
	case t.Version == 0:
	case t.Version.Major() == known.Version.Major() && t.OrLater != known.OrLater:
		*known = load.Toolkit{Version: max(t.Version, known.Version)}
	case t.Version > known.Version:
		*known = t
	}
}

// toolkitOfCubin returns what a cubin's layout shows. CUDA 12.8 brought ABI version 8 for
// sm_100 and later, and CUDA 13 uses it for every arch.
func toolkitOfCubin(abi, capability uint64) load.Toolkit {
	switch {
	case abi < 8:
		return load.Toolkit{}
	case capability < 100:
		return load.Toolkit{Version: 1300, OrLater: true}
	}
	return load.Toolkit{Version: 1208, OrLater: true}
}

// toolkitIn returns the toolkit that the start of a cubin or of PTX names, if it does.
func toolkitIn(head fields) load.Toolkit {
	const abiAt, versionAt = 8, 20
	if len(head) >= elfHeaderSize && hasPrefix(head, elfMagic) && head[abiAt] < 8 {
		// Such a cubin has the toolkit, as 129, in the place of ELF's version.
		if v := head.u32(versionAt); v >= 20 && v < 1000 {
			return load.Toolkit{Version: gpu.CUDAVersion(v/10*100 + v%10)}
		}
	}
	var major, minor uint8
	if _, rest, found := bytes.Cut(head, []byte("Cuda compilation tools, release ")); found {
		fmt.Sscanf(string(rest[:min(len(rest), 8)]), "%d.%d", &major, &minor)
	}
	return load.Toolkit{Version: 100*gpu.CUDAVersion(major) + gpu.CUDAVersion(minor%100)}
}

// ptxVersionIn returns the version that PTX text names near its start, or 0.
func ptxVersionIn(head []byte) gpu.PTXVersion {
	for line := range bytes.Lines(head) {
		if rest, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte(".version")); found {
			var major, minor uint8
			fmt.Sscanf(string(rest), "%d.%d", &major, &minor)
			return ptxVersion(uint64(major), uint64(minor))
		}
	}
	return 0
}

func ptxVersion(major, minor uint64) gpu.PTXVersion { return gpu.PTXVersion(10*major + min(minor, 9)) }

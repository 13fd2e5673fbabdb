package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/release"
)

// HostCompiler identifies nvcc's host compiler, from the value of -ccbin and from a
// build's record such as "gcc-15.1.0". A version in the program's name comes first, since
// one build may use several compilers. The record comes next, and then the folders.
func HostCompiler(ccbin, record string) nvcc.HostCompiler {
	h, p := nvcc.HostCompiler{Path: ccbin}, programOf(ccbin)
	switch {
	case p.name == "cl":
		h.Maker = nvcc.MSVC
	case p.kind == options.Known:
		h.Maker, h.Version = hostMakers[p.family], p.version.major
	case p.kind != options.Guessed:
		return h
	}
	for _, found := range [...]nvcc.HostCompiler{recordedHost(record), hostInFolder(ccbin, h.Maker)} {
		if h.Version == 0 && found.Version != 0 && (h.Maker == "" || h.Maker == found.Maker) {
			h.Maker, h.Version = found.Maker, found.Version
		}
	}
	return h
}

var hostMakers = [...]nvcc.HostMaker{release.Clang: nvcc.Clang, release.NVCC: "", release.GCC: nvcc.GCC, release.Flang: ""}

func recordedHost(record string) nvcc.HostCompiler {
	word, number, _ := strings.Cut(record, "-")
	switch v := parseVersion(number); word {
	case "gcc":
		return nvcc.HostCompiler{Maker: nvcc.GCC, Version: v.major}
	case "clang":
		return nvcc.HostCompiler{Maker: nvcc.Clang, Version: v.major}
	case "msvc":
		return nvcc.HostCompiler{Maker: nvcc.MSVC, Version: 100*v.major + v.minor}
	}
	return nvcc.HostCompiler{}
}

// hostInFolder reads a version from a path such as /opt/gcc-14.2/bin, or Visual
// Studio's MSVC\14.44.35207\bin, where toolset 14.44 has the compiler 19.44.
func hostInFolder(ccbin string, maker nvcc.HostMaker) nvcc.HostCompiler {
	folders := foldersOf(ccbin)
	if i := slices.Index(folders, "msvc"); i >= 0 && i+1 < len(folders) {
		if v := parseVersion(folders[i+1]); v.major == 14 {
			return nvcc.HostCompiler{Maker: nvcc.MSVC, Version: 1900 + v.minor}
		}
	}
	if maker == nvcc.Clang {
		if n := inFolder(ccbin, release.Clang); !n.rocm {
			return nvcc.HostCompiler{Maker: nvcc.Clang, Version: n.major}
		}
	}
	if name := baseName(ccbin); maker == nvcc.GCC || slices.Contains([]string{"", "bin", "cc", "c++"}, name) {
		return nvcc.HostCompiler{Maker: nvcc.GCC, Version: inFolder(ccbin, release.GCC).major}
	}
	return nvcc.HostCompiler{}
}

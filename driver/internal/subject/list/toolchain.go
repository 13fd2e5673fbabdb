package list

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// noteToolchain learns the toolkit and the compiler from the text around the lists. The user's own settings win.
func (l *List) noteToolchain(text string, lists []assignment) error {
	if named := toolkitsIn(text); l.Toolchain.CUDA == 0 && len(named) > 1 {
		return fmt.Errorf("both CUDA %s and CUDA %s are named; choose one with --cuda-version=", named[0], named[1])
	} else if l.Toolchain.CUDA == 0 && len(named) == 1 {
		l.Toolchain.CUDA = named[0]
	}
	if inv, ok := identify(lastValue(text, "CMAKE_CUDA_COMPILER", "CUDACXX")); ok {
		l.Toolchain = withCompiler(l.Toolchain, inv)
	}
	if len(lists) == 1 && lists[0].name == archlist.Kokkos {
		l.Toolchain = forKokkos(l.Toolchain, text)
	}
	return nil
}

// forKokkos returns the toolchain of Kokkos, which gives its GPU code to the C++ compiler if that is Clang.
func forKokkos(t fleet.Toolchain, text string) fleet.Toolchain {
	inv, ok := identify(lastValue(text, "CMAKE_CXX_COMPILER", "CXX"))
	if !ok || inv.Release.Family != release.Clang || !archlist.IsCMakeFalse(lastValue(text, "Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE")) {
		return t
	}
	return withCompiler(t, inv)
}

func identify(path string) (options.Invocation, bool) {
	inv, err := cmdline.Identify([]string{strings.ReplaceAll(path, " ", "_")}, options.Settings{})
	return inv, path != "" && err == nil && inv.Kind == options.Known
}

func withCompiler(t fleet.Toolchain, inv options.Invocation) fleet.Toolchain {
	t.ClangForCUDA = inv.Release.Family == release.Clang
	if isNamed := t.ClangForCUDA && t.Clang != nil || !t.ClangForCUDA && t.CUDA != 0; isNamed || inv.Assumed || inv.Beyond != "" {
		return t
	}
	return t.With(inv.Release)
}

// namesToolkit reports whether a variable holds the path of a CUDA toolkit, or of its compiler.
func namesToolkit(name string) bool {
	return slices.Contains([]string{"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR", "CUDACXX", "CMAKE_CUDA_COMPILER"}, name)
}

var (
	toolkitInPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)cuda[-_/\\]*v?(\d\d?)\.(\d)\b`) })
	// A range such as cuda@12.4: names no one toolkit.
	toolkitInSpec = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[^#\n]*[\s^]cuda@=?(\d\d?)\.(\d)(?:\.\d+)*(?:[^:,.\d]|$)`)
	})
)

// toolkitsIn returns the toolkits that a text names in paths, or as a dependency for Spack.
func toolkitsIn(text string) (versions []gpu.CUDAVersion) {
	var matches [][]string
	if strings.Contains(text, "cuda@") {
		matches = toolkitInSpec().FindAllStringSubmatch(text, maxAssignments)
	}
	for _, a := range scan(text, namesToolkit) {
		if m := toolkitInPath().FindStringSubmatch(a.value); m != nil && !a.unset {
			matches = append(matches, m)
		}
	}
	for _, m := range matches {
		major, _ := strconv.Atoi(m[1])
		minor, _ := strconv.Atoi(m[2])
		versions = append(versions, gpu.CUDAVersion(100*major+minor))
	}
	return spell.Distinct(versions)
}

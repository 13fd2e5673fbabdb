package cmake

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// A Cache holds the variables of a CMakeCache.txt.
type Cache map[string]string

// ReadCache returns the cache of a build folder, or nil if it has none.
func ReadCache(dir fs.FS) Cache {
	text, err := input.ReadText(dir, "CMakeCache.txt")
	if err != nil {
		return nil
	}
	cache := Cache{}
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && line[0] != '#' && line[0] != '/' {
			name, _, _ := strings.Cut(key, ":")
			cache[name] = value
		}
	}
	return cache
}

// Root returns the path that the build folder had when CMake wrote it, or "".
func (c Cache) Root() string { return c["CMAKE_CACHEFILE_DIR"] }

// archSuffixes end the names of the variables with which CMake, ROCm and common projects choose archs.
var archSuffixes = [...]string{
	"CUDA_ARCHITECTURES", "HIP_ARCHITECTURES", "GPU_TARGETS", "GPU_ARCHS", "CUDA_ARCH_LIST", "CUDA_ARCH_BIN", "CUDA_ARCH_PTX", "ROCM_ARCH",
}

// Archs returns the variables that choose archs and are not empty.
func (c Cache) Archs() map[string]string {
	archs := map[string]string{}
	for name, value := range c {
		if value != "" && slices.ContainsFunc(archSuffixes[:], func(end string) bool { return strings.HasSuffix(name, end) }) {
			archs[name] = value
		}
	}
	return archs
}

package build

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
)

// A Record is what a build system learned of its compilers,
// by the path of each.
type Record map[string]Compiler

// A Compiler is one compiler of a Record.
type Compiler struct {
	Release string // such as "gcc-12", "clang-19", "nvcc-12.6" or "intelllvm-2024"
	CUDA    string // the version of the toolkit that a Clang uses, or ""
	Host    string // nvcc's host compiler, as "gcc-15.1.0", or ""
	Native  string // the GPUs of the machine that configured the build, or ""
}

// Add records a program. One that serves several languages keeps what any of them says.
func (r Record) Add(program string, c Compiler) {
	key := programKey(program)
	r[key] = Compiler{Release: c.Release, CUDA: cmp.Or(c.CUDA, r[key].CUDA), Native: cmp.Or(c.Native, r[key].Native), Host: cmp.Or(c.Host, r[key].Host)}
}

// programKey gives the spellings of one Windows path one form.
func programKey(program string) string {
	if spell.IsWindowsPath(program) {
		return strings.ToLower(strings.ReplaceAll(program, `\`, "/"))
	}
	return program
}

// Lookup returns what is recorded of a program.
func (r Record) Lookup(program string) (Compiler, bool) {
	if c, ok := r[programKey(program)]; ok {
		return c, true
	}
	return r.byShortPath(program)
}

// byShortPath finds a compiler that CMake's generators wrote with the short names
// of Windows, as C:\PROGRA~1\LLVM\bin\CLANG_~1.EXE, if just one fits.
func (r Record) byShortPath(word string) (found Compiler, ok bool) {
	if !spell.IsWindowsPath(word) || !strings.Contains(word, "~") {
		return found, false
	}
	short := strings.Split(programKey(word), "/")
	for program, c := range r {
		if slices.EqualFunc(short, strings.Split(program, "/"), abbreviates) {
			if ok && c != found {
				return Compiler{}, false
			}
			found, ok = c, true
		}
	}
	return found, ok
}

// abbreviates reports whether a name is a long one, or its short form.
func abbreviates(name, long string) bool {
	start, _, isShort := strings.Cut(name, "~")
	return name == long || isShort && strings.HasPrefix(strings.NewReplacer(" ", "", ".", "", "+", "_").Replace(long), start)
}

// ReleaseName turns a compiler's ID and version, as CMake or Meson records them, into offdrv's name for them.
func ReleaseName(id, version string) string {
	fields := strings.Split(version, ".")
	if major, _ := strconv.Atoi(fields[0]); id == "" || major == 0 {
		return ""
	}
	switch id = strings.ToLower(id); id {
	case "gnu":
		return "gcc-" + fields[0]
	case "llvmflang", "llvm-flang":
		return "flang-" + fields[0]
	case "flang": // an older compiler, with another driver
		return "classic-flang-" + fields[0]
	case "nvidia", "nvcc":
		return "nvcc-" + strings.Join(fields[:min(2, len(fields))], ".")
	}
	return id + "-" + fields[0]
}

// A CMake is what a CMake build folder says of how its archs are chosen.
type CMake struct {
	Archs map[string]string // the variables of its cache that choose archs, such as CMAKE_CUDA_ARCHITECTURES
}

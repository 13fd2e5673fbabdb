package invocation

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A program is what the name of a compiler says about it.
type program struct {
	name    string // without folder, triple, version or suffix
	kind    options.CompilerKind
	family  release.Family
	guessed bool // a flag, and no name, gave the family
	cxx     bool
	fork    bool   // it is AMD's Clang
	maker   string // for a compiler that is not modelled, what to call it if its name does not say
	version version
	host    options.Triple
}

// programs are the names that offdrv knows. Any other is a wrapper.
var programs = [...]struct {
	names []string
	program
}{
	{[]string{"hipify-clang"}, program{kind: options.NoCompiler}},
	{[]string{"clang", "clang++"}, program{kind: options.Known}},
	{[]string{"amdclang", "amdclang++"}, program{kind: options.Known, fork: true}},
	{[]string{"hipcc"}, program{kind: options.HIPCC, fork: true, cxx: true}},
	{[]string{"flang-new", "flang"}, program{kind: options.Known, family: release.Flang}},
	{[]string{"amdflang-new", "amdflang"}, program{kind: options.Known, family: release.Flang, fork: true}},
	{[]string{"nvcc"}, program{kind: options.Known, family: release.NVCC}},
	{[]string{"gcc", "g++", "gfortran"}, program{kind: options.Known, family: release.GCC}},
	{[]string{
		"clang-cl", "amdclang-cl", "cl", "hipfc", "lfortran", "acpp", "syclcc",
		"icx-cl", "icx", "icpx", "ifx", "icc", "icpc", "ifort", "dpcpp", "mpiicx", "mpiicpx", "mpiifx",
		"nvc", "nvc++", "nvfortran", "pgcc", "pgc++", "pgfortran", "nvcc_wrapper", "kokkos_launch_compiler",
		"xlc", "xlC", "xlc++", "xlf", "xlf90", "craycc", "crayCC", "craycxx", "crayftn",
	}, program{kind: options.NotModelled}},
	{[]string{
		"ar", "ranlib", "nm", "ld", "ld.lld", "lld-link", "link", "lib", "as", "strip", "objcopy", "clang-scan-deps", "clang-tidy", "clang-format",
		"ptxas", "nvlink", "fatbinary", "bin2c", "cicc", "cudafe++", "cuobjdump", "nvdisasm", "nvprune", "hipify-perl", "hipconfig",
		"lld", "llc", "opt", "clang-offload-bundler", "clang-offload-packager", "llvm-offload-binary", "clang-linker-wrapper", "clang-nvlink-wrapper",
		"cmake", "ctest", "cpack", "ccmake", "make", "gmake", "ninja", "python", "perl", "git",
		":", "true", "cd", "pushd", "echo", "printf", "rm", "cp", "mv", "ln", "mkdir", "touch", "chmod", "cat", "sed", "awk", "grep",
		"tee", "head", "tail", "less", "wc", "sort", "test", "export", "set", "source", "module", "exit", "which", "type", "ls",
	}, program{kind: options.NoCompiler}},
}

func (p program) isCompiler() bool { return p.kind != options.Guessed && p.kind != options.NoCompiler }

// programSuffixes end the names of programs and scripts, and of MPI's alternatives.
var programSuffixes = []string{".exe", ".bat", ".cmd", ".bin", ".pl", ".sh", ".py", ".real", ".mpich", ".openmpi"}

// baseName returns a program's name without its folder or suffix, be the path for Unix or for Windows.
func baseName(word string) string {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	for ext := path.Ext(name); slices.Contains(programSuffixes, strings.ToLower(ext)); ext = path.Ext(name) {
		name = name[:len(name)-len(ext)]
	}
	return name
}

// cutVersion parts "g++-14.2" into "g++" and its version.
func cutVersion(name string) (string, version) {
	bare := strings.TrimRight(name, "0123456789.")
	if bare == "" || strings.HasSuffix(bare, ".so") || strings.HasPrefix(name[len(bare):], ".") {
		return name, version{}
	}
	return strings.TrimSuffix(bare, "-"), parseVersion(name[len(bare):])
}

// isProgram reports whether a first word is a program and no input: it has no suffix, or a program's.
func isProgram(word string) bool {
	if word == "" || word[0] == '-' || word[0] == '@' {
		return false
	}
	name := baseName(word)
	if bare, _ := cutVersion(name); !strings.Contains(bare, ".") && bare != "" || !strings.HasSuffix(word, name) {
		return true
	}
	return programOf(word).kind != options.Guessed // a triple with a dot, as in x86_64-apple-darwin20.0-clang
}

// programOf looks a program up by its name, which may have a triple before it and a version after it.
func programOf(word string) program {
	if word == "" || word[0] == '-' || word[0] == '@' {
		return program{kind: options.Guessed}
	}
	full := baseName(word)
	windows := isWindowsProgram(word)
	if windows {
		full = strings.ToLower(full)
	}
	bare, v := cutVersion(strings.TrimSuffix(strings.TrimSuffix(full, "-posix"), "-win32"))
	p, prefix := program{name: full, kind: options.Guessed}, ""
	bareEnd, fullEnd := lastByte(bare), lastByte(full)
search:
	for i := range programs {
		for _, name := range programs[i].names {
			// Every command of a build comes here several times, and the last byte rules most names out.
			if last := name[len(name)-1]; last != bareEnd && last != fullEnd {
				continue
			}
			if before, ok := strings.CutSuffix(bare, name); full == name || ok && (before == "" || before[len(before)-1] == '-') {
				p, prefix = programs[i].program, strings.TrimSuffix(before, "-")
				if p.name = name; p.kind == options.Known {
					p.version = v
				}
				break search
			}
		}
	}
	p.cxx = p.cxx || strings.Contains(p.name, "++") || strings.Contains(p.name, "cxx") || strings.HasSuffix(p.name, "CC")
	p.host = hostOf(word, options.Triple(prefix), windows)
	return p
}

func lastByte(text string) byte {
	if text == "" {
		return 0
	}
	return text[len(text)-1]
}

// hostOf returns the host that a compiler's path or the triple in its name implies, or "".
func hostOf(word string, prefix options.Triple, windows bool) options.Triple {
	if prefix != "" && options.Knows(release.Newest(), prefix) {
		return prefix
	} else if !windows {
		return ""
	}
	if lower := strings.ToLower(word); strings.Contains(lower, "mingw") || strings.Contains(lower, "msys") {
		return "x86_64-w64-windows-gnu"
	}
	return windowsHost
}

const windowsHost = "x86_64-pc-windows-msvc"

func isWindowsProgram(word string) bool {
	return spell.IsWindowsPath(word) && word[0] != '/' || strings.Contains(word, `\`) ||
		slices.Contains([]string{".exe", ".bat", ".cmd"}, strings.ToLower(path.Ext(word)))
}

// IsClang reports whether a word names a Clang driver, as "clang++-22",
// "clang-cl" and "/opt/rocm/llvm/bin/amdclang" do.
func IsClang(word string) bool {
	p := programOf(word)
	return p.kind == options.Known && p.family == release.Clang || strings.HasSuffix(p.name, "clang-cl")
}

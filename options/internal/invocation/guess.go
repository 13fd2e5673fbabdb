package invocation

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A mark is the start of a flag that asks for GPU code, and that only one compiler has.
type mark struct {
	prefixes []string
	family   release.Family
	maker    string // set if the compiler is not modelled
}

// marks stand with the surest first: nvcc_wrapper's and nvc++'s lines hold other compilers' flags too.
var marks = [...]mark{
	{prefixes: []string{"-mp=gpu", "-acc", "-gpu=", "-stdpar", "-cuda ", "-ta=", "-Mcuda"}, maker: "NVIDIA's HPC compiler, whose flags these are,"},
	{prefixes: []string{"-fopenmp-targets=spir64", "-Xsycl-target-", "-fsycl-device-code-split"}, maker: "Intel's compiler, whose flags these are,"},
	{prefixes: []string{"-x rocm "}, maker: "Bazel's wrapper of hipcc, whose flags these are,"},
	{prefixes: []string{"-qoffload"}, maker: "IBM's compiler, whose flags these are,"},
	{prefixes: []string{"-hacc", "-h acc "}, maker: "Cray's compiler, whose flags these are,"},
	{prefixes: []string{
		"-gencode", "--generate-code", "-arch=sm_", "-arch=compute_", "-arch sm_", "-arch=native", "-arch=all", "--gpu-architecture", "-Xcompiler",
		"-Xptxas", "-ccbin", "-rdc", "--relocatable-device-code", "-dc ", "-dlink", "--expt-", "--extended-lambda", "-forward-unknown-to-", "-x cu ",
	}, family: release.NVCC},
	{prefixes: []string{"-fdo-concurrent-to-openmp", "-Xflang "}, family: release.Flang},
	{prefixes: []string{"-foffload=", "-foffload-options=", "-fopenacc"}, family: release.GCC},
	{prefixes: []string{
		"--offload-arch", "--cuda-", "--amdgpu-target=", "--hip", "--rocm-path", "--offload-targets=", "-fopenmp-targets=", "-Xopenmp-target", "-Xarch_",
		"-fgpu-", "-fsycl", "-x hip ", "-xhip ", "-x cuda ", "-xcuda ", "--offload-link",
	}},
}

// findMark returns the first of the marks that the words hold, or nil.
func findMark(words []string) *mark {
	var flags []string // each ends in a space, after its value if that stands apart
	for i, word := range words {
		switch {
		case len(word) < 2 || word[0] != '-' || word[1] == 'D' || word[1] == 'I' || word[1] == 'W':
		case i+1 < len(words) && (word == "-x" || word == "-h" || word == "-arch"):
			flags = append(flags, word+" "+words[i+1]+" ")
		default:
			flags = append(flags, word+" ")
		}
	}
	for i := range marks {
		for _, prefix := range marks[i].prefixes {
			for _, flag := range flags {
				if flag[1] == prefix[1] && strings.HasPrefix(flag, prefix) {
					return &marks[i]
				}
			}
		}
	}
	return nil
}

// applyFlags tells by a line's flags what the compiler's name leaves open.
func (r *reader) applyFlags(words []string) {
	p := &r.program
	if p.kind == options.HIPCC && r.isForNVIDIA(words) {
		p.kind, p.maker = options.NotModelled, "hipcc for NVIDIA GPUs"
	}
	if p.kind == options.Known && len(words) > 0 && (words[0] == "-cc1" || words[0] == "-cc1as" || words[0] == "-fc1") {
		p.kind, p.maker = options.NoCompiler, "a "+words[0]+" line is one job of a command, and"
	}
	if p.kind == options.Known && p.family == release.Clang && slices.Contains(words, "--driver-mode=flang") {
		p.family = release.Flang
	}
	if (p.kind == options.Guessed || p.family == release.GCC) && goesToNVCCWrapper(words) {
		p.kind, p.maker = options.NotModelled, "nvcc_wrapper, to which Kokkos's launcher hands this command,"
	}
	if p.kind != options.Guessed && p.kind != options.NotModelled {
		return
	}
	m, alwaysOffloads := findMark(words), slices.Contains([]string{"hipcc", "nvcc_wrapper", "acpp", "syclcc", "dpcpp"}, p.name)
	r.Offloads = m != nil || slices.ContainsFunc(words, func(word string) bool {
		return options.OwnOption(word) != nil || options.TypeOfExtension(path.Ext(word)).Model() != 0 || word == "/fsycl" ||
			strings.EqualFold(path.Ext(word), ".cuf") || alwaysOffloads && options.IsSource(word)
	})
	switch {
	case p.kind != options.Guessed || m == nil:
	case m.maker != "":
		p.kind, p.maker = options.NotModelled, m.maker
	default:
		p.family, p.guessed = m.family, true
	}
	if p.kind == options.Guessed && p.family == release.Clang && (isMPIFortran(p.name) || slices.ContainsFunc(words, isFortran)) {
		p.guessFortran(words)
	}
}

// guessFortran tells a Fortran compiler by its flags, which are Clang's if any was found.
func (p *program) guessFortran(words []string) {
	switch {
	case !p.guessed:
		p.family = release.GCC
	case slices.ContainsFunc(words, func(word string) bool { return spell.HasPrefix(word, "-Xopenmp-target", "-Xarch_") }):
		p.kind, p.maker = options.NotModelled, "Fortran with flags that Clang has and flang lacks"
	default:
		p.family = release.Flang
	}
	p.guessed = true
}

func isMPIFortran(name string) bool {
	return slices.Contains([]string{"mpifort", "mpif90", "mpif77", "mpifc"}, name)
}

// goesToNVCCWrapper knows the macro that Kokkos's launcher looks for. CMake records no launcher.
func goesToNVCCWrapper(words []string) bool {
	if !slices.Contains(words, "-DKOKKOS_DEPENDENCE") {
		return false
	}
	m := findMark(words)
	return m != nil && m.family == release.NVCC
}

func isFortran(word string) bool {
	return !options.IsOptionWord(word) && slices.Contains([]string{".f", ".for", ".f90", ".f95", ".f03", ".f08"}, strings.ToLower(path.Ext(word)))
}

func (r *reader) isForNVIDIA(words []string) bool {
	if platform := r.getenv("HIP_PLATFORM"); platform != "" {
		return platform == "nvidia" || platform == "nvcc"
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return spell.HasPrefix(word, "-D__HIP_PLATFORM_NV", "-gencode", "--generate-code", "--gpu-architecture", "-arch=sm_")
	})
}

// applyWrapper sees through an MPI wrapper that the line tells which compiler to run.
func (r *reader) applyWrapper(words []string) {
	language := "CC"
	switch {
	case isMPIFortran(baseName(r.Compiler)):
		language = "FC"
	case !r.isMPI():
		return
	case r.program.cxx:
		language = "CXX"
	}
	r.behind = cmp.Or(r.getenv("OMPI_"+language), r.getenv("MPICH_"+language), r.getenv("I_MPI_"+language))
	if i := slices.IndexFunc(words, namesMPICompiler); i >= 0 {
		_, r.behind, _ = strings.Cut(words[i], "=")
	}
	if p := programOf(r.behind); p.isCompiler() {
		r.program = p
	}
}

func (r *reader) isMPI() bool {
	name, _ := cutVersion(baseName(r.Compiler))
	return slices.Contains([]string{"mpicc", "mpicxx", "mpic++", "mpiCC"}, name)
}

func namesMPICompiler(word string) bool { return spell.HasPrefix(word, "-cc=", "-cxx=", "-fc=") }

// applyRecord lets a build system's record say who is behind a name. A name
// that says so itself stands, since one build may use several compilers.
func (r *reader) applyRecord() {
	p, record := &r.program, r.defaults.Recorded
	if record == "" || p.kind != options.Guessed {
		return
	}
	if named, ok := parseNamed(record); ok {
		p.kind, p.family = options.Known, named.family
	} else {
		p.kind, p.maker = options.NotModelled, "the compiler '"+p.name+"', which is "+record+","
	}
}

package nvcc

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// hostWords are the runs that the host compiler's jobs are put together from.
type hostWords struct {
	compiler, linker string

	unchecked, dialect, seed, archList planner.Words // before the mode
	exceptions, cuda, passed, warnings planner.Words
	search, macros, includes           planner.Words
	errors, templates, debug, profile  planner.Words
}

func (s *session) hostWords() hostWords {
	var h hostWords
	h.compiler, h.linker = hostCompiler(cmp.Or(s.last("-ccbin").Value(), s.HostCompiler.Path))
	l := s.line()
	// cut ends a run. All of them share one array.
	cut := func(run *planner.Words) { *run, l.words = slices.Clip(l.words), l.words[len(l.words):] }

	l.when(s.tile.enabled, "-D__NV_TL__=__tile__", "-D__NV_TL_BUILTIN__=__tile_builtin__", "-D__CUDACC_TILE__=1")
	l.option("-allow-unsupported-compiler", "-D__NV_NO_HOST_COMPILER_CHECK=1")
	cut(&h.unchecked)
	l.when(s.standard(), "-std=$")
	cut(&h.dialect)
	l.option("-frandom-seed", "-frandom-seed=$")
	cut(&h.seed)
	l.add("-D__CUDA_ARCH_LIST__=" + s.archList())
	l.option("-safety-compat", "-D__NV_LEGACY_LAUNCH")
	cut(&h.archList)
	l.option("-noeh", "-fno-exceptions")
	cut(&h.exceptions)
	l.cudaMacros()
	cut(&h.cuda)

	l.raw("-Xcompiler", "")
	l.forward("-forward-unknown-to-host-compiler", "")
	l.when(s.unless("-O", "0"), "-O$")
	cut(&h.passed)
	l.option("-w", "-w")
	if allowed, fatal := s.last("-Wno-deprecated-declarations"), s.werror("deprecated-declarations"); fatal != nil {
		l.when(fatal, "-Werror=deprecated-declarations")
		s.Override(allowed, fatal, options.Target{})
	} else {
		l.when(allowed, "-Wno-deprecated-declarations")
	}
	cut(&h.warnings)

	l.each("-I", "-I$")
	l.each("-isystem", "-isystem", "$")
	cut(&h.search)
	for _, a := range s.Args {
		if a.Is("-D", "-U") && counts(a) {
			l.values(a, a.Name, "$")
		}
	}
	l.when(s.set("-default-stream", "per-thread"), "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1")
	cut(&h.macros)
	l.each("-include", "-include", "$")
	cut(&h.includes)

	l.when(s.werror("all-warnings"), "-Werror")
	cut(&h.errors)
	l.option("-ftemplate-depth", "-ftemplate-depth-$")
	l.option("-ftemplate-backtrace-limit", "-ftemplate-backtrace-limit=$")
	cut(&h.templates)
	l.option("-g", "-g")
	cut(&h.debug)
	l.option("-pg", "-pg")
	cut(&h.profile)
	return h
}

// assumedGCC is the host compiler of a command that does not tell its version.
const assumedGCC = 12

// The oldest host compilers to which nvcc gives -std=c++23. They are versions, since a host compiler need not be a release that offdrv models.
const firstGCCWithCXX23, firstClangWithCXX23 = 14, 18

// standard returns -std, unless nvcc ignores it because the host compiler is too old for C++23.
func (s *session) standard() *options.Arg {
	std, host := s.last("-std"), s.HostCompiler
	oldGCC := (host.Maker == nvcc.GCC || host.Maker == "") && cmp.Or(host.Version, assumedGCC) < firstGCCWithCXX23
	oldClang := host.Maker == nvcc.Clang && host.Version != 0 && host.Version < firstClangWithCXX23
	if std.Value() == "c++23" && !isOutline(s.Command) && (oldGCC || oldClang) {
		return nil
	}
	return std
}

// hostCompiler returns the programs that -ccbin stands for. nvcc looks whether
// it is a folder; offdrv goes by its name.
func hostCompiler(ccbin string) (compiler, linker string) {
	dir, name := path.Split(ccbin)
	isProgram := slices.ContainsFunc([]string{"cc", "CC", "++", "cxx", "clang", "icp", "cl.exe"}, func(part string) bool { return strings.Contains(name, part) })
	switch {
	case ccbin == "" || name == "gcc":
		return dir + "gcc", dir + "g++"
	case isProgram:
		return ccbin, ccbin
	}
	return path.Join(ccbin, "gcc"), path.Join(ccbin, "g++")
}

// isGCC reports whether a host compiler is GCC, or a wrapper that usually stands for it.
func isGCC(program string) bool {
	return !spell.HasPrefix(path.Base(program), "clang", "icp", "icc", "nvc", "pgc", "xl", "cl.exe")
}

func (s *session) archList() string {
	virtual := make([]options.Target, len(s.archs))
	for i, a := range s.archs {
		virtual[i] = a.Target
	}
	return planner.CUDAArchList(virtual...)
}

// archMacros returns the macros that tell a source its virtual arch.
func (s *session) archMacros(a *arch) planner.Words {
	l, p, value := s.line(), a.ID.Processor, planner.CUDAArchList(a.Target)
	l.add("-D__CUDA_ARCH__=" + value)
	if p.Variant == gpu.ExactVariant {
		l.add("-D__CUDA_ARCH_FEAT_SM" + strconv.Itoa(p.Capability) + "_ALL")
	}
	if p.Variant != gpu.Baseline && s.Release.HasNVCC(trait.NVCCDefinesVariantMacros) {
		if p.Variant == gpu.ExactVariant {
			l.add("-D__CUDA_ARCH_SPECIFIC__=" + value)
		}
		l.add("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + value)
	}
	return l.words
}

func (l *line) cudaMacros() {
	l.add("-D__CUDACC__", "-D__NVCC__")
	l.relocatable("-D__CUDACC_RDC__")
	l.option("-ewp", "-D__CUDACC_EWP__")
	l.when(l.debug(), "-D__CUDACC_DEBUG__")
	l.option("-extended-lambda", "-D__CUDACC_EXTENDED_LAMBDA__")
	l.option("-expt-relaxed-constexpr", "-D__CUDACC_RELAXED_CONSTEXPR__")
}

// relocatable writes a word if device code is to be linked.
func (l *line) relocatable(word string) {
	if l.Relocatable {
		l.words.Add(cmp.Or(l.set("-rdc", "true"), l.last("-dc"), l.last("-dlto"), l.last("-dlink")), word)
	}
}

// fixed returns words that no option asked for.
func fixed(words ...string) planner.Words {
	w := make(planner.Words, 0, len(words))
	w.Add(nil, words...)
	return w
}

// preprocessCUDA returns the line that preprocesses CUDA source, for the host if there are no macros of an arch.
func (h *hostWords) preprocessCUDA(archMacros planner.Words, in, out planner.File) planner.Line {
	return planner.Run(h.compiler, h.unchecked, h.dialect, h.seed, archMacros, h.archList, fixed("-E", "-x", "c++"), h.exceptions, h.cuda,
		h.passed, h.warnings, h.search, h.macros, fixed("-include", "cuda_runtime.h"), h.includes, h.errors, h.debug, h.profile, files(in, out))
}

// plain returns the line that preprocesses or compiles an input that is not CUDA. The mode is -E or -c.
func (h *hostWords) plain(mode string, archMacros planner.Words, in, out planner.File) planner.Line {
	p := *h
	language, identity := fixed(mode, "-x", "c++"), fixed("-D__NVCC__")
	switch in.Type {
	case options.C, options.PreprocessedC:
		language, p.dialect = fixed(mode, "-x", "c"), nil
	case options.Assembly, options.AssemblyWithCPP:
		language, p.dialect, p.debug = fixed(mode), nil, nil
	}
	if mode == "-E" {
		p.templates = nil
	} else if p.unchecked = nil; in.Type != options.C && in.Type != options.CXX {
		identity, p.macros, p.includes = nil, nil, nil
	}
	return planner.Run(p.compiler, p.unchecked, p.dialect, p.seed, archMacros, p.archList, language, p.exceptions, identity, p.passed, p.warnings,
		p.search, p.macros, p.includes, p.errors, p.templates, p.debug, p.profile, files(in, out))
}

// finish returns the line of -cuda, which leaves C++ that needs no nvcc.
func (s *session) finish(in, out planner.File) planner.Line {
	h, l := &s.host, s.line()
	modes := s.mathModes()
	for _, m := range modes[:3] {
		l.words.Add(m.from, "-D__CUDA_"+strings.ToUpper(m.flag[1:])+"="+m.value())
	}
	return planner.Run(h.compiler, h.unchecked, h.dialect, h.seed, h.archList, fixed("-E", "-x", "c++"), h.exceptions, h.passed, l.words, h.warnings,
		h.search, h.errors, h.debug, h.profile, files(in, out))
}

// toolkit stands for CUDA's folder, which offdrv does not look for.
const toolkit = "<cuda>"

// stub returns the line that compiles one of the toolkit's sources around a fat binary.
func (s *session) stub(name string, fatbin, out planner.File) planner.Line {
	h, l := &s.host, s.line()
	l.option("-shared", "-fPIC")
	l.add(`-DFATBINFILE="` + fatbin.Name + `"`)
	return planner.Run(h.compiler, h.dialect, h.seed, h.archList, fixed("-c", "-x", "c++"), h.exceptions, l.words, h.passed, h.warnings,
		h.search, h.macros, h.errors, h.templates, h.debug, h.profile, files(planner.File{Name: toolkit + "/bin/crt/" + name}, out))
}

// hostLink returns the line that links the program.
func (s *session) hostLink(objects []planner.File, out planner.File) planner.Line {
	h, l := &s.host, s.line()
	early, late := planner.Words(nil), h.dialect
	if s.set("-std", "c++14") != nil {
		early, late = late, early
	}
	l.option("-w", "-w")
	l.words = append(append(append(l.words, h.debug...), h.profile...), late...)
	l.add("-Wl,--start-group")
	l.words.AddFiles("", objects...)
	l.option("-shared", "-shared")
	l.raw("-Xlinker", "-Xlinker ")
	l.forward("-forward-unknown-to-host-linker", "-Xlinker ")
	l.libraries()
	l.deviceRuntime()
	switch cudart := s.last("-cudart"); cudart.Value() {
	case "shared":
		l.words.Add(cudart, "-lcudart")
	case "static", "":
		l.words.Add(cudart, "-lcudart_static", "-lrt", "-lpthread", "-ldl")
	}
	l.add("-Wl,--end-group")
	l.words.Add(out.Arg, "-o", out.Name)
	return planner.Run(h.linker, h.seed, early, h.archList, h.passed, l.words)
}

func (l *line) libraries() {
	l.each("-L", "-L$")
	l.raw("-l", "-l")
}

func (l *line) deviceRuntime() {
	if l.set("-cudadevrt", "none") == nil && l.set("-cudart", "none") == nil {
		l.words.Add(l.last("-cudadevrt"), "-lcudadevrt")
	}
}

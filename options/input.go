package options

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options/diag"
)

// An Input is a file to compile or link, or an option such as -lm that stands
// among the linker's inputs.
type Input struct {
	Arg  *Arg
	Type FileType
}

// extensions give a file's type. Any other file goes to the linker.
var extensions = [...]struct {
	fileType FileType
	names    []string
}{
	{HIPSource, []string{".hip"}},
	{CUDASource, []string{".cu"}},
	{CXX, []string{".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CC", ".CPP", ".CXX", ".C++"}},
	{C, []string{".c"}},
	{OpenCL, []string{".cl"}},
	{OpenCLCXX, []string{".clcpp"}},
	{CHeader, []string{".h"}},
	{CXXHeader, []string{".hh", ".hpp", ".hxx", ".H"}},
	{PreprocessedC, []string{".i"}},
	{PreprocessedCXX, []string{".ii"}},
	{PreprocessedCUDA, []string{".cui"}},
	{PreprocessedHIP, []string{".hipi"}},
	{PreprocessedOpenCL, []string{".cli"}},
	{PreprocessedOpenCLCXX, []string{".clii"}},
	{IR, []string{".ll"}},
	{Bitcode, []string{".bc"}},
	{Assembly, []string{".s", ".asm"}},
	{AssemblyWithCPP, []string{".S"}},
}

// Clang takes these languages too, but they have no part in offloading. They
// are planned as C++, with a warning.
var (
	otherExtensions = []string{
		".m", ".mm", ".M", ".mi", ".mii", ".cppm", ".ccm", ".cxxm", ".c++m", ".iim", ".iih", ".pcm", ".pch", ".gch", ".ast",
		".f", ".F", ".for", ".FOR", ".fpp", ".FPP", ".f90", ".F90", ".f95", ".F95", ".adb", ".ads", ".hlsl", ".ifs", ".cir",
	}
	otherLanguages = []string{
		"objective-c", "objective-c++", "objective-c-header", "objective-c++-header", "objc-cpp-output",
		"objective-c-cpp-output", "objc++-cpp-output", "objective-c++-cpp-output", "c++-module", "cl-header",
		"c++-system-header", "c++-user-header", "c++-header-unit-header", "ast", "pcm", "hlsl", "cir",
		"f95", "f95-cpp-input", "ada", "java",
	}
)

// asCXX pairs the C types with what clang++ takes them for.
var asCXX = [...]FileType{C: CXX, CHeader: CXXHeader, PreprocessedC: PreprocessedCXX}

// readInputs gives each input its type: that of the last -x, or of its extension.
func (p *parser) readInputs() {
	var language, idle *Arg
	forced := Nothing
	for _, a := range p.Args {
		switch {
		case a.Scope != nil && !a.isHostLinkerInput():
		case a.Is("-x"):
			language, idle, forced = a, a, p.language(a)
		case a.In(LinkerInput):
			p.Inputs = append(p.Inputs, Input{a, Object})
		case a.IsInput() && forced != Nothing:
			p.Inputs, idle = append(p.Inputs, Input{a, forced}), nil
		case a.IsInput():
			p.Inputs, idle = append(p.Inputs, Input{a, p.guessType(a)}), nil
		}
	}
	if len(p.Inputs) == 0 {
		p.log.Errorf("no input files").Notef("name a source file, such as a.hip; it need not exist")
	} else if idle != nil {
		p.log.Warnf("unused-command-line-argument", "'-x %s' after last input file has no effect", language.Value())
	}
}

// language returns the type that a -x names.
func (p *parser) language(a *Arg) FileType {
	name := a.Value()
	if name == "cu" {
		return CUDASource
	}
	for t := Nothing; t <= Assembly; t++ {
		if t.String() == name && t != Dependencies && t != LTOIR && t != LTOBitcode {
			return t
		}
	}
	if slices.Contains(otherLanguages, name) {
		return p.otherLanguage(a)
	}
	p.errorAt(a, "language not recognized: '%s'", name).Notef("the offload languages are hip, cuda, cl, c and c++")
	return Object
}

func (p *parser) otherLanguage(a *Arg) FileType {
	p.log.Advisef(diag.Unmodelled, "the language of '%s' is not modelled; it is planned as C++", a)
	return CXX
}

func (p *parser) guessType(a *Arg) FileType {
	if a.Value() == "-" {
		if p.given("-E") == nil {
			p.errorAt(a, "-E or -x required when input is from standard input")
		}
		return C
	}
	extension := path.Ext(a.Value())
	if slices.Contains(otherExtensions, extension) {
		return p.otherLanguage(a)
	}
	t := typeOfExtension(extension)
	if p.CXXMode && int(t) < len(asCXX) && asCXX[t] != Nothing {
		p.log.Warnf("deprecated", "treating '%s' input as '%s' when in C++ mode, this behavior is deprecated", t, asCXX[t])
		t = asCXX[t]
	}
	if (t == C || t == CXX) && p.given("--hipstdpar") != nil {
		return HIPSource
	}
	return t
}

// IsSource reports whether Clang would compile or assemble a file of this name,
// and not hand it to the linker.
func IsSource(name string) bool { return typeOfExtension(path.Ext(name)) != Object }

func typeOfExtension(extension string) FileType {
	for _, row := range &extensions {
		if slices.Contains(row.names, extension) {
			return row.fileType
		}
	}
	return Object
}

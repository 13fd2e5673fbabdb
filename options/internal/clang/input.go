package clang

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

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
var asCXX = [...]options.FileType{options.C: options.CXX, options.CHeader: options.CXXHeader, options.PreprocessedC: options.PreprocessedCXX}

// A typer gives inputs their types.
type typer struct {
	cxxMode, preprocesses, stdpar bool
	log                           *diag.Log
	mode                          *Mode
	release                       *release.Profile
}

// readInputs gives each input its type: that of the last -x, or of its extension.
func readInputs(c *options.Command, m *Mode, log *diag.Log) (inputs []options.Input) {
	y := typer{c.CXXMode, c.Globals.Has("-E"), c.Globals.Has("--hipstdpar"), log, m, c.Release}
	var language, idle *options.Arg
	forced := options.Nothing
	for _, a := range c.Args {
		switch {
		case a.Scope != nil && !options.IsHostLinkerInput(a):
		case a.Is("-x"):
			language, idle, forced = a, a, y.language(a)
		case a.In(class.LinkerInput):
			inputs = append(inputs, options.Input{Arg: a, Type: options.Object})
		case a.IsInput() && forced != options.Nothing:
			inputs, idle = append(inputs, options.Input{Arg: a, Type: forced}), nil
		case a.IsInput():
			inputs, idle = append(inputs, options.Input{Arg: a, Type: y.guessType(a)}), nil
		}
	}
	if len(inputs) == 0 {
		y.log.Errorf("no input files").Notef("name a source file, such as %s; it need not exist", m.Example)
	} else if idle != nil {
		y.log.Warnf("unused-command-line-argument", "'-x %s' after last input file has no effect", language.Value())
	}
	return inputs
}

// language returns the type that a -x names.
func (y typer) language(a *options.Arg) options.FileType {
	name := a.Value()
	if t := y.mode.TypeOfLanguage(name, y.release); t != options.Nothing {
		return t
	}
	if name == "cu" {
		return options.CUDASource
	}
	for t := options.Nothing; t <= options.Assembly; t++ {
		if t.String() == name && t != options.Dependencies && t != options.LTOIR && t != options.LTOBitcode {
			return t
		}
	}
	if slices.Contains(otherLanguages, name) {
		return y.otherLanguage(a)
	}
	options.ErrorAt(y.log, a, "language not recognized: '%s'", name).Notef("the offload languages are hip, cuda, cl, c and c++")
	return options.Object
}

func (y typer) otherLanguage(a *options.Arg) options.FileType {
	d := y.log.Advisef(diag.Unmodelled, "the language of '%s' is not modelled; it is planned as C++", a)
	if strings.HasPrefix(strings.ToLower(path.Ext(a.Value())), ".f") {
		d.Notef("for Fortran, start the command with flang or gfortran")
	}
	return options.CXX
}

func (y typer) guessType(a *options.Arg) options.FileType {
	if t := y.mode.TypeOfFile(a.Value(), y.release); t != options.Nothing {
		return t
	}
	if a.Value() == "-" {
		if !y.preprocesses {
			options.ErrorAt(y.log, a, "-E or -x required when input is from standard input")
		}
		return options.C
	}
	extension := path.Ext(a.Value())
	if slices.Contains(otherExtensions, extension) {
		return y.otherLanguage(a)
	}
	t := options.TypeOfExtension(extension)
	if y.cxxMode && int(t) < len(asCXX) && asCXX[t] != options.Nothing {
		y.log.Warnf("deprecated", "treating '%s' input as '%s' when in C++ mode, this behavior is deprecated", t, asCXX[t])
		t = asCXX[t]
	}
	if (t == options.C || t == options.CXX) && y.stdpar {
		return options.HIPSource
	}
	return t
}

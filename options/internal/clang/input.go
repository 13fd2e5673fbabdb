package clang

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/model"
	"github.com/offdrv/offdrv/options/internal/table"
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
var asCXX = [...]model.FileType{model.C: model.CXX, model.CHeader: model.CXXHeader, model.PreprocessedC: model.PreprocessedCXX}

// A typer gives inputs their types.
type typer struct {
	cxxMode, preprocesses, stdpar bool
	log                           *diag.Log
}

// readInputs gives each input its type: that of the last -x, or of its extension.
func readInputs(c *model.Command, log *diag.Log) (inputs []model.Input) {
	y := typer{c.CXXMode, c.Globals.Has("-E"), c.Globals.Has("--hipstdpar"), log}
	var language, idle *model.Arg
	forced := model.Nothing
	for _, a := range c.Args {
		switch {
		case a.Scope != nil && !model.IsHostLinkerInput(a):
		case a.Is("-x"):
			language, idle, forced = a, a, y.language(a)
		case a.In(table.LinkerInput):
			inputs = append(inputs, model.Input{Arg: a, Type: model.Object})
		case a.IsInput() && forced != model.Nothing:
			inputs, idle = append(inputs, model.Input{Arg: a, Type: forced}), nil
		case a.IsInput():
			inputs, idle = append(inputs, model.Input{Arg: a, Type: y.guessType(a)}), nil
		}
	}
	if len(inputs) == 0 {
		y.log.Errorf("no input files").Notef("name a source file, such as a.hip; it need not exist")
	} else if idle != nil {
		y.log.Warnf("unused-command-line-argument", "'-x %s' after last input file has no effect", language.Value())
	}
	return inputs
}

// language returns the type that a -x names.
func (y typer) language(a *model.Arg) model.FileType {
	name := a.Value()
	if name == "cu" {
		return model.CUDASource
	}
	for t := model.Nothing; t <= model.Assembly; t++ {
		if t.String() == name && t != model.Dependencies && t != model.LTOIR && t != model.LTOBitcode {
			return t
		}
	}
	if slices.Contains(otherLanguages, name) {
		return y.otherLanguage(a)
	}
	model.ErrorAt(y.log, a, "language not recognized: '%s'", name).Notef("the offload languages are hip, cuda, cl, c and c++")
	return model.Object
}

func (y typer) otherLanguage(a *model.Arg) model.FileType {
	y.log.Advisef(diag.Unmodelled, "the language of '%s' is not modelled; it is planned as C++", a)
	return model.CXX
}

func (y typer) guessType(a *model.Arg) model.FileType {
	if a.Value() == "-" {
		if !y.preprocesses {
			model.ErrorAt(y.log, a, "-E or -x required when input is from standard input")
		}
		return model.C
	}
	extension := path.Ext(a.Value())
	if slices.Contains(otherExtensions, extension) {
		return y.otherLanguage(a)
	}
	t := model.TypeOfExtension(extension)
	if y.cxxMode && int(t) < len(asCXX) && asCXX[t] != model.Nothing {
		y.log.Warnf("deprecated", "treating '%s' input as '%s' when in C++ mode, this behavior is deprecated", t, asCXX[t])
		t = asCXX[t]
	}
	if (t == model.C || t == model.CXX) && y.stdpar {
		return model.HIPSource
	}
	return t
}

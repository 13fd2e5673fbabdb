package gcc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
)

// languages gives the type of each -x, and of each extension. Any other file goes to the linker.
var languages = [...]struct {
	fileType, asCXX   options.FileType
	names, extensions string // each between spaces
}{
	{options.C, options.CXX, " c ", " .c "},
	{options.CXX, 0, " c++ ", " .cc .cp .cxx .cpp .CPP .c++ .C "},
	{options.Fortran, 0, " f77 f77-cpp-input f95 f95-cpp-input ", " .f .for .ftn .fpp .f90 .f95 .f03 .f08 .F .FOR .FTN .FPP .F90 .F95 .F03 .F08 "},
	{options.CHeader, options.CXXHeader, " c-header ", " .h "},
	{options.CXXHeader, 0, " c++-header ", " .hh .H .hp .hxx .hpp .HPP .h++ .tcc "},
	{options.PreprocessedC, options.PreprocessedCXX, " cpp-output ", " .i "},
	{options.PreprocessedCXX, 0, " c++-cpp-output ", " .ii "},
	{options.Assembly, 0, " assembler ", " .s "},
	{options.AssemblyWithCPP, 0, " assembler-with-cpp ", " .S .sx "},
	// GCC compiles these too, but they have no part in offloading.
	{options.Nothing, 0, " objective-c objective-c++ ada d go rust modula-2 lto c++-user-header c++-system-header ", " .m .mm .M .adb .ads .d .go .rs .mod "},
}

func (r *resolver) readHost() {
	r.Host.Triple = cmp.Or(r.Host.Triple, options.DefaultHost)
	if r.Globals.Enabled("-fopenmp", "-fno-openmp", false) {
		r.Host.Model |= options.OpenMP
	}
	if r.Globals.Enabled("-fopenacc", "-fno-openacc", false) {
		r.Host.Model |= options.OpenACC
	}
}

// readInputs gives each input its type: that of the last -x, or of its extension.
func (r *resolver) readInputs() {
	var language *options.Arg
	for _, a := range r.Args {
		switch {
		case a.Inert || a.Scope != nil && !options.IsHostLinkerInput(a):
		case a.Is("-x"):
			language = a
		case a.In(class.LinkerInput):
			r.Inputs = append(r.Inputs, options.Input{Arg: a, Type: options.Object})
		case a.IsInput():
			t := r.typeOf(a, language)
			r.Inputs = append(r.Inputs, options.Input{Arg: a, Type: t})
			r.stores = r.stores || t != options.Object && t != options.Assembly && t != options.AssemblyWithCPP
		}
	}
	switch {
	case slices.ContainsFunc(r.Globals, isQuestion):
		r.Inputs, r.stores = nil, false
	case len(r.Inputs) == 0 && !r.Globals.Has("-v"):
		r.Excusable.Errorf("no input files").Notef("name a source file, such as a.c; it need not exist")
	}
}

// isQuestion reports whether the driver answers an option by itself, and then builds nothing.
func isQuestion(a *options.Arg) bool {
	return a.Is("--version", "--help", "-dumpversion", "-dumpfullversion", "-dumpmachine", "-dumpspecs") || strings.HasPrefix(a.Name, "-print-")
}

func (r *resolver) typeOf(input, language *options.Arg) options.FileType {
	forced := language != nil && language.Value() != "none"
	for _, row := range &languages {
		switch {
		case forced && !strings.Contains(row.names, " "+language.Value()+" "):
		case !forced && !strings.Contains(row.extensions, " "+path.Ext(input.Value())+" "):
		case row.fileType == options.Nothing:
			r.Log.Advisef(diag.Unmodelled, "the language of '%s' is not modelled; it is planned as C", input)
			return options.C
		case r.CXXMode && !forced:
			return cmp.Or(row.asCXX, row.fileType)
		default:
			return row.fileType
		}
	}
	switch {
	case forced:
		d := options.ErrorAt(r.Excusable, language, "language %s not recognized", language.Value())
		if slices.Contains([]string{"hip", "cuda", "cu"}, language.Value()) {
			d.Notef("GCC offloads only OpenMP and OpenACC, in C, C++ and Fortran")
		}
	case input.Value() == "-" && r.Globals.Has("-E"):
		return options.C
	case input.Value() == "-":
		options.ErrorAt(r.Excusable, input, "'-E' or '-x' required when input is from standard input")
	}
	return options.Object
}

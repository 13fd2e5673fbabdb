// Package flang reads a command line as LLVM's Fortran compiler does. Its driver
// is Clang's, so this package holds only what differs: Fortran's inputs, the
// answers to other compilers' flags, and the lack of rules.
package flang

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/clang"
	"github.com/offdrv/offdrv/options/release"
)

var mode = clang.Mode{
	Name:           "flang",
	Example:        "a.f90",
	TypeOfFile:     typeOfFile,
	TypeOfLanguage: typeOfLanguage,
	FrontendFlag:   frontendFlag,
	Explain:        explain,
}

// Read adds the command line's words.
func Read(r *args.Reader, words []argfile.Word) { mode.Read(r, words) }

// Resolve settles the host, the inputs, the targets and the reach of each rule.
func Resolve(r args.Reading) {
	r.UntilRefused(
		func() { refuseTripleLists(r) },
		func() { mode.Resolve(r) },
		func() { checkRules(r) },
	)
}

// suffixes are those of Fortran. The driver hands .f77, .ftn, .f18 and .cuf to the linker.
var suffixes = []string{".f", ".F", ".for", ".FOR", ".fpp", ".FPP", ".f90", ".F90", ".f95", ".F95", ".f03", ".F03", ".f08", ".F08"}

// typeOfFile takes every Fortran file for a source. Whether macros are defined
// in it is for the front end to say.
func typeOfFile(name string, r *release.Profile) options.FileType {
	if name == "-" || slices.Contains(suffixes, path.Ext(name)) {
		return sourceType(r)
	}
	return options.Nothing
}

func typeOfLanguage(name string, r *release.Profile) options.FileType {
	if name == options.FinalFortran.String() && !r.Has(release.FlangPreprocessesAgain) {
		return options.FinalFortran
	}
	for _, t := range [...]options.FileType{sourceType(r), sourceType(r).Preprocessed()} {
		if t.String() == name {
			return t
		}
	}
	return options.Nothing
}

func sourceType(r *release.Profile) options.FileType {
	if r.Has(release.FlangSourceIsF95) {
		return options.Fortran
	}
	return options.OldFortran
}

func frontendFlag(r *release.Profile) string {
	if r.Has(release.FlangSuggestsXflang) {
		return "-Xflang"
	}
	return "-Xclang"
}

// WriteRequest writes Clang's flags for OpenMP, whose device code is always relocatable.
func WriteRequest(r options.Request, s options.Style) options.Flags {
	r.Relocatable, s.Model = false, options.OpenMP
	return clang.WriteRequest(r, s)
}

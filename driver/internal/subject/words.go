package subject

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// mayNameFile reports whether the first word could be a file to identify. A
// source is never opened, so that a plan is the same on every machine.
func mayNameFile(words []string) bool {
	first := words[0]
	if first == "-" {
		_, rest := command.CutSettings(words)
		return len(rest) == 1
	}
	return first != "" && !isCommandWord(first) && (len(words) == 1 || !isNamedAsCompiler(first) || !slices.ContainsFunc(words, isCommandWord))
}

// isCommandWord reports whether only a command has such a word: an option, a response file or a source.
func isCommandWord(word string) bool {
	return strings.IndexAny(word, "-@") == 0 || isSource(word)
}

// gpuBinaries end the names of built files that a compiler also takes as inputs.
var gpuBinaries = []string{".bc", ".ptx", ".cubin", ".fatbin", ".hipfb"}

// isSource reports whether a compiler would compile a file of this name.
func isSource(name string) bool {
	extension := path.Ext(name)
	return !slices.Contains(gpuBinaries, extension) && (options.IsSource(name) || slices.Contains(fortran, strings.ToLower(extension)))
}

var fortran = []string{".f", ".for", ".fpp", ".f90", ".f95", ".f03", ".f08", ".cuf"}

// isCompilerInput reports whether a built file is, by its name, a step on the way to a program or library.
func isCompilerInput(name string) bool {
	return build.IsObject(name) || slices.Contains(gpuBinaries, path.Ext(name))
}

// isLinkerInput reports whether a file is named as objects and libraries are.
func isLinkerInput(name string) bool {
	return isCompilerInput(name) || strings.Contains(path.Base(name), ".so.") ||
		slices.Contains([]string{".a", ".so", ".lib", ".dll", ".ld", ".lds", ".co", ".hsaco"}, path.Ext(name))
}

// isDataName reports whether a file is named as databases, logs and packages are.
func isDataName(name string) bool {
	return slices.Contains([]string{
		".json", ".log", ".txt", ".ninja", ".whl", ".zip", ".conda", ".deb", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst",
	}, path.Ext(name))
}

// isNamedAsCompiler reports whether a word is a launcher or a compiler that offdrv has heard of.
func isNamedAsCompiler(word string) bool {
	inv, _ := cmdline.Identify([]string{word}, options.Settings{})
	return cmdline.IsLauncher(word) || inv.Compiler == word && inv.Kind != options.Guessed && inv.Kind != options.NoCompiler
}

// isProgram reports whether a file can be started, or has the name of a compiler.
func isProgram(name string, c input.Config) bool {
	info, err := fs.Stat(c.FS(), name)
	return isNamedAsCompiler(name) || err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 && !isDataName(name)
}

func exists(name string, c input.Config) bool {
	_, err := fs.Lstat(c.FS(), name)
	return err == nil
}

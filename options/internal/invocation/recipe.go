package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// isQuietCall reports whether a word is a program after the @ that keeps make from printing a recipe.
func isQuietCall(word string) bool {
	name, ok := strings.CutPrefix(word, "@")
	return ok && (programOf(name).isCompiler() && !strings.Contains(baseName(name), ".") || IsLauncher(name) || name == "cd" || name == "mkdir" || isCompilerVariable(name))
}

// compilerVariables are the variables of a makefile that say which compiler they hold.
var compilerVariables = [...]string{"$(NVCC)", "nvcc", "${NVCC}", "nvcc", "$(HIPCC)", "hipcc", "${HIPCC}", "hipcc"}

func isCompilerVariable(word string) bool {
	return slices.Contains([]string{"$(CC)", "$(CXX)", "$(FC)"}, word) || strings.HasPrefix(word, "$") && slices.Contains(compilerVariables[:], word)
}

func isRecipe(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return isQuietCall(first) || strings.Contains(line, "$") &&
		(strings.Contains(line, " $<") || strings.Contains(line, " $^") || strings.Contains(line, " -o $@") || isCompilerVariable(first))
}

// withStandIns returns a makefile's recipe as a shell line, with names for the files that make would fill in.
// Any other line is returned as it is.
func withStandIns(line string) string {
	if !isRecipe(line) {
		return line
	}
	line = strings.NewReplacer(compilerVariables[:]...).Replace(strings.TrimPrefix(line, "@"))
	return standIns(strings.Fields(line)).Replace(line)
}

func isSplitRecipe(words []string) bool {
	return isQuietCall(words[0]) || slices.Contains(words, "$<") || slices.Contains(words, "$^")
}

// wordsWithStandIns is [withStandIns] for a recipe that is already split.
func wordsWithStandIns(words []string) []string {
	words = slices.Clone(words)
	if isQuietCall(words[0]) {
		words[0] = words[0][1:]
	}
	names := standIns(words)
	for i, word := range words {
		words[i] = names.Replace(word)
	}
	return words
}

// standIns replaces make's automatic variables.
func standIns(words []string) *strings.Replacer {
	source := "SOURCE" + sourceSuffix(words)
	inputs, output := "OBJECTS.o", "OUTPUT"
	if slices.ContainsFunc(words, isCompileOnly) {
		inputs, output = source, "OUTPUT.o"
	}
	return strings.NewReplacer("$$", "$", "$<", source, "$^", inputs, "$+", inputs, "$@", output, "$*", "SOURCE", "$(@D)", ".")
}

func isCompileOnly(word string) bool {
	return slices.Contains([]string{"-c", "/c", "-dc", "--compile", "--device-c"}, word)
}

// sourceSuffix returns the suffix of the sources that a recipe's compiler and flags are for.
func sourceSuffix(words []string) string {
	var p program
	if i := slices.IndexFunc(words, func(word string) bool { return programOf(word).isCompiler() }); i >= 0 {
		p = programOf(words[i])
	}
	flag := func(prefixes ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return spell.HasPrefix(word, prefixes...) })
	}
	switch m := findMark(words); {
	case strings.Contains(p.name, "fortran") || strings.Contains(p.name, "flang"):
		return ".f90"
	case p.family == release.NVCC || m != nil && m.family == release.NVCC:
		return ".cu"
	case p.kind == options.HIPCC:
		return ".hip"
	case m == nil || flag("-fopenmp", "-fopenacc", "-fsycl"):
		if p.isCompiler() && !p.cxx {
			return ".c"
		}
		return ".cpp"
	case flag("--cuda-gpu-arch=sm_", "--offload-arch=sm_", "--cuda-path"):
		return ".cu"
	}
	return ".hip"
}

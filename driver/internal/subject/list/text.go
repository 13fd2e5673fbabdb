package list

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// textOf joins words into text. The user's shell has taken the quotes off a word that
// is one assignment, so they are put back where the value's end would be in doubt.
func textOf(words []string) string {
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = word
		start, value, ok := cutAssignment(word)
		if ok && !strings.ContainsAny(value, "\n") && !isQuote(head(value, 1)) && (len(words) > 1 || !goesOn(value)) {
			if quote := quoteFor(value); value == "" || strings.ContainsAny(value, " \t;&|") {
				parts[i] = start + quote + value + quote
			}
		}
	}
	return clean(strings.Join(parts, " "))
}

func quoteFor(value string) string {
	if strings.Contains(value, `"`) {
		return "'"
	}
	return `"`
}

// cutAssignment divides a word such as -DNAME:STRING=value or --repo_env=NAME=value after the name's '='.
func cutAssignment(word string) (start, value string, ok bool) {
	rest := strings.TrimPrefix(word, "-D")
	if strings.HasPrefix(word, "--") {
		_, rest, _ = strings.Cut(word, "=")
	}
	name, value, ok := strings.Cut(rest, "=")
	name, _, _ = strings.Cut(name, ":")
	return strings.TrimSuffix(word, value), value, ok && (archlist.Lookup(name) != nil || archlist.Lookup(strings.ToUpper(name)) != nil || isFlagsName(name) || namesToolkit(name))
}

// builders are the programs that follow a variable on a line, and need no flag or path after them.
var builders = []string{"pip", "pip3", "uv", "python", "python3", "cmake", "make", "ninja", "bazel", "spack", "cargo", "conda", "bash", "sh", "tox", "poetry", "pixi", "docker", "sudo"}

// goesOn reports whether more than a value follows NAME= in a quoted line.
func goesOn(value string) bool {
	fields := strings.Fields(value)
	return len(fields) > 1 && slices.ContainsFunc(fields[1:], func(field string) bool {
		if looksLikeArch(field) || strings.HasPrefix(value, "-") && strings.HasPrefix(field, "-") {
			return false
		}
		return strings.IndexAny(field, "-+~^%#&|<>.") == 0 || strings.ContainsAny(field, "=/") && !strings.HasPrefix(value, "-") || slices.Contains(builders, field)
	})
}

// clean joins continued lines, drops block comments, and mends the quotes and spaces that a web page puts in.
func clean(text string) string {
	for _, pair := range [...][2]string{
		{"\uFEFF", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {" ^\n", " "}, {" `\n", " "},
		{"“", `"`}, {"”", `"`}, {"‘", "'"}, {"’", "'"}, {"\u00a0", " "},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return withoutBracketComments(joinLines(text))
}

// holdsCompile reports whether a line of some text calls a compiler. The variables before it are then only its environment.
func holdsCompile(text string) bool {
	for line := range strings.Lines(text) {
		if isComment(line) {
			continue
		}
		if inv, err := cmdline.Identify([]string{line}, options.Settings{}); err == nil && inv.Kind == options.NoCompiler {
			continue
		}
		if words := outsideQuotes(line); callsCompiler(words) || areCompilerArguments(words) {
			return true
		}
	}
	return false
}

// outsideQuotes returns the words of a line, or its fields if it is not shell.
func outsideQuotes(line string) []string {
	if words, err := cmdline.Split(line); err == nil {
		return words
	}
	return strings.Fields(line)
}

// areCompilerArguments reports whether words are for a compiler that is a wrapper, or is not named.
func areCompilerArguments(words []string) bool {
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") }
	isOffloadFlag := func(word string) bool { return spell.HasPrefix(word, "--offload", "-offload", "-fopenmp") }
	return slices.ContainsFunc(words, isFlag) && slices.ContainsFunc(words, isCompilerInput) ||
		len(words) > 0 && isFlag(words[0]) && slices.ContainsFunc(words, isOffloadFlag)
}

func isCompilerInput(word string) bool {
	return !strings.ContainsAny(word, "=( ") && !strings.HasPrefix(word, "-") && (options.IsSource(word) || strings.HasSuffix(word, ".o"))
}

// callsCompiler reports whether the first word that is no variable and no launcher is a compiler.
func callsCompiler(words []string) bool {
	inv, err := cmdline.Identify(words, options.Settings{})
	return err == nil && slices.Contains([]options.CompilerKind{options.Known, options.HIPCC, options.NotModelled}, inv.Kind)
}

// builtByTorch returns the archs that one of PyTorch's two warnings about a GPU lists, as a bare list.
func builtByTorch(text string) string {
	if !strings.Contains(text, "PyTorch") {
		return ""
	}
	text = strings.Join(strings.Fields(text), " ")
	var names []string
	if _, list, ok := strings.Cut(text, "supports CUDA capabilities "); ok {
		for item := range strings.FieldsSeq(list) {
			if !spell.HasPrefix(item, "sm_", "compute_") {
				break
			}
			name, _, isLast := strings.Cut(item, ".")
			if names = append(names, name); isLast {
				break
			}
		}
		return strings.Join(names, " ")
	}
	// The newer warning has a line for each image, with the PTX last. So a number that comes twice has PTX.
	lines := strings.Split(text, " which supports hardware CC")
	for _, line := range lines[:len(lines)-1] {
		number := strings.ReplaceAll(line[strings.LastIndexByte(line, ' ')+1:], ".", "")
		if slices.Contains(names, "sm_"+number) {
			names = append(names, "compute_"+number)
		} else {
			names = append(names, "sm_"+number)
		}
	}
	return strings.Join(names, " ")
}

// bareList returns the setting that a value without a name is spelled for, and the value. It
// returns nil if the text is more than a list. The lines that Python prompts for are ignored.
func bareList(text string) (*archlist.Setting, string) {
	var lines []string
	for line := range strings.Lines(text) {
		if !spell.HasPrefix(line, ">>>", "In [", "$ python") && !isComment(line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	value := strings.TrimSpace(strings.Join(lines, " "))
	if prompt, rest, ok := strings.Cut(value, "]: "); ok && strings.HasPrefix(prompt, "Out[") {
		value = rest
	}
	items := archlist.Items(value)
	switch {
	case len(items) == 0:
		return nil, ""
	case !slices.ContainsFunc(items, func(item string) bool { return !isArchName(item) }):
		return archlist.Lookup(archlist.Bare), value
	case slices.ContainsFunc(items, func(item string) bool { return !isArchNumber(item) }):
		return nil, ""
	case strings.Contains(value, "."):
		return archlist.Lookup("TORCH_CUDA_ARCH_LIST"), strings.Trim(value, `"'`)
	}
	return archlist.Lookup("CMAKE_CUDA_ARCHITECTURES"), strings.Trim(value, `"'`)
}

// isArchName reports whether an item has the form of sm_80, compute_90a or gfx90a:xnack-, known or not.
func isArchName(item string) bool {
	for _, prefix := range [...]string{"sm_", "compute_", "lto_", "gfx"} {
		if rest, ok := strings.CutPrefix(item, prefix); ok {
			return rest != "" && '0' <= rest[0] && rest[0] <= '9' && !strings.ContainsAny(rest, "./_=")
		}
	}
	return item == "amdgcnspirv"
}

// isArchNumber reports whether an item is a known arch as CMake or PyTorch writes it.
func isArchNumber(item string) bool {
	for _, mark := range [...]string{"+PTX", "-real", "-virtual"} {
		item = strings.TrimSuffix(item, mark)
	}
	return gpu.Lookup("sm_"+strings.Replace(item, ".", "", 1)) != nil
}

package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/spell"
)

// addsWords reports whether a program runs a command with words that the line does not show.
func addsWords(word string) bool {
	return slices.Contains([]string{"xargs", "parallel", "find"}, baseName(word))
}

// indirectCall finds a GPU compiler with its flags in a command that was not
// understood: among the words of another program, or inside one of them.
func indirectCall(c Command) (Call, bool) {
	end := slices.IndexFunc(c.Words, quotesItsWords)
	if end < 0 {
		end = len(c.Words)
	}
	runner := slices.IndexFunc(c.Words, addsWords)
	for i := 1; i < end; i++ {
		words := c.Words[i:]
		switch word := words[0]; {
		case shell.IsAssignment(word) || options.IsOptionWord(word):
			continue
		case strings.ContainsAny(word, shell.Space) && !isCompilerName(word):
			words = compilerInside(word)
		case i <= c.Program && runner < 0:
			continue // it was read, and is no compile
		}
		if isGPUCall(words) && (runner >= 0 && runner < i || slices.ContainsFunc(words[1:], showsWork)) {
			c.Words, c.Unexpanded, c.Program = words, nil, 0
			return Call{c, programOf(words[0]).name, true, "another program runs the compiler, and offdrv cannot tell with which words"}, true
		}
	}
	return Call{}, false
}

// compilerInside returns the words of a quoted script from its first GPU compiler on.
func compilerInside(script string) []string {
	const maxTries = 16 // each reads the rest of the words
	words := strings.FieldsFunc(script, func(c rune) bool { return strings.ContainsRune(shell.Space+`"'();`, c) })
	for i, tries := 0, 0; i < len(words) && tries < maxTries && !quotesItsWords(words[i]); i++ {
		if shell.IsAssignment(words[i]) || !programOf(words[i]).isCompiler() {
			continue
		}
		if tries++; isGPUCall(words[i:]) {
			return words[i:]
		}
	}
	return nil
}

// isGPUCall reports whether words are a compiler for GPU code and its flags, and no question or sentence.
func isGPUCall(words []string) bool {
	if len(words) < 2 || !isFlag(words[1]) && !isInputName(words[1]) && strings.IndexAny(words[1], "${") != 0 {
		return false
	}
	p, args := programOf(words[0]), words[1:]
	return p.isCompiler() && (p.name == "nvcc" || p.kind == options.HIPCC || findMark(args) != nil) && slices.ContainsFunc(args, isFlag) &&
		(slices.ContainsFunc(args, IsSourceName) || !slices.ContainsFunc(args, isQuestion)) && !isSentence(words) && !hasSentence(args)
}

// showsWork tells the word of a compile or a link from those of a list of flags.
func showsWork(word string) bool { return isCompileOnly(word) || word == "-o" || isInputName(word) }

// changesGPUCode reports whether a tool removes or replaces the GPU code of a built file.
func changesGPUCode(name string, args []string) bool {
	if name == "nvprune" {
		return slices.ContainsFunc(args, isFlag) && !slices.ContainsFunc(args, isQuestion) && !hasSentence(args)
	}
	if name != "objcopy" && name != "strip" {
		return false
	}
	for i, word := range args {
		isChanged := spell.HasPrefix(word, "-R", "--remove-section", "--update-section") || i > 0 && slices.Contains([]string{"-R", "--remove-section", "--update-section"}, args[i-1])
		if isChanged && strings.Contains(word, "_fatbin") {
			return true
		}
	}
	return false
}

// FailedTool returns the program that a text names in Python's message about a
// command that failed. It returns "" if there is none, or if the text shows a compiler's command.
func FailedTool(text string) (name string) {
	if !strings.Contains(text, "Command '") {
		return ""
	}
	for line := range strings.Lines(text) {
		if len(ReadLogLine(line, "").Calls) > 0 {
			return ""
		}
		_, quoted, _ := strings.Cut(line, "Command '")
		end := max(0, strings.Index(quoted, "' returned non-zero"), strings.Index(quoted, "' died with"), strings.Index(quoted, "' timed out"))
		words := strings.FieldsFunc(quoted[:end], func(c rune) bool { return strings.ContainsRune(` '"[](),`, c) })
		if len(words) > 0 && !isCompilerName(words[0]) && (programOf(words[0]).kind == options.NoCompiler || !slices.ContainsFunc(words, IsSourceName)) {
			name = baseName(words[0])
		}
	}
	return name
}

package invocation

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/spell"
)

// IsProse reports whether some words, or one quoted line, are a sentence or a
// message and no command. In a line that has an input, only the words before the
// first option count, since anything may be the value of an option.
func IsProse(args []string) bool {
	args = args[LeadingFlags(args):]
	switch {
	case len(args) == 0 || options.IsOptionWord(args[0]) && !strings.HasPrefix(args[0], "-- "):
		return false
	case !strings.ContainsAny(args[0], shell.Space+"\u00a0"):
		return len(args) > 1 && isSentence(args)
	}
	text := Tidy(args[0])
	if commands, err := commandsOf(unwrap(text).script, false, 0); err == nil && len(commands) > 0 && isShellLine(text) {
		best, _ := pick(commands)
		if words := slices.Concat(best.Words, args[1:]); len(words) > 1 {
			return isSentence(words)
		}
	}
	return isSentence(slices.Concat(strings.Fields(text), args[1:]))
}

// isSentence is [IsProse] for words that are split.
func isSentence(words []string) bool {
	if endsInSentence(words) {
		return true
	}
	if len(words) < 2 || isFlag(words[1]) && !isLabel(words[0]) {
		return false
	}
	start := prefixLength(words)
	labelled := slices.ContainsFunc(words[:start], isLabel)
	p, isKnown := programOf(words[start]), isCompilerName(words[start]) || isQuietCall(words[start])
	args := words[start+1:]
	lead := args
	if i := slices.IndexFunc(args, isFlag); i >= 0 {
		lead = args[:i]
	}
	hasFile, hasFlag := slices.ContainsFunc(words[start:], isInputName), len(lead) < len(args)
	switch plain := slices.DeleteFunc(slices.Clone(lead), func(word string) bool { return !isPlainWord(word) }); {
	case isLabel(words[start]) || slices.ContainsFunc(lead, isLabel):
		return true
	case len(plain) == 0:
		return labelled && !isKnown
	case p.kind == options.NoCompiler && !labelled:
		return false // it is refused as a tool
	case len(plain) > 1 && slices.ContainsFunc(plain, isEnglish):
		return true
	case isKnown:
		return !hasFile && !hasFlag
	}
	return !hasFile || !hasFlag
}

// endsInSentence reports whether words name no input, and end in English, as a question about an option does.
func endsInSentence(words []string) bool {
	start := len(words)
	for start > 1 && isPlainWord(words[start-1]) {
		start--
	}
	tail := words[start:]
	return len(tail) > 1 && slices.ContainsFunc(tail, isEnglish) && !slices.ContainsFunc(words, isInputName) && programOf(words[0]).kind != options.NoCompiler
}

// isFlag reports whether a word is an option. Dashes alone and arrows are punctuation.
func isFlag(word string) bool { return options.IsOptionWord(word) && strings.Trim(word, "->") != "" }

// isLabel reports whether a word ends in a colon, as "error:" does.
func isLabel(word string) bool { return strings.HasSuffix(word, ":") && !strings.Contains(word, "=") }

// isPlainWord reports whether a word has no sign of a file, an option or a variable.
func isPlainWord(word string) bool {
	return word != "" && word != "-" && !options.IsOptionWord(word) && !strings.ContainsAny(strings.TrimRight(word, ".…"), "./\\=@$%`") && strings.Trim(word, ".…") != ""
}

func isEnglish(word string) bool {
	return slices.Contains([]string{
		"an", "the", "is", "are", "was", "be", "not", "no", "to", "of", "in", "on", "at", "for", "with", "from", "and", "or", "but",
		"i", "it", "my", "this", "do", "does", "has", "have", "cannot", "can't", "doesn't", "failed", "fails", "error", "when",
	}, strings.ToLower(strings.Trim(word, ".,!?")))
}

// isInputName reports whether a word is named as the inputs of a compiler are.
func isInputName(word string) bool {
	if word == "" || word[0] == '-' {
		return false
	}
	return word[0] == '@' || IsSourceName(word) || strings.Contains(spell.Base(word), ".so.") ||
		slices.Contains([]string{".o", ".obj", ".lo", ".a", ".lib", ".so", ".bc", ".ptx", ".cubin", ".fatbin", ".rsp"}, path.Ext(word))
}

// IsSourceName reports whether a word is named as a source in any compiler's language.
func IsSourceName(word string) bool {
	return !options.IsOptionWord(word) && (options.IsSource(word) || isFortran(word) || strings.EqualFold(path.Ext(word), ".cuf"))
}

func isCompilerName(word string) bool { return programOf(word).isCompiler() || isWrapper(word) }

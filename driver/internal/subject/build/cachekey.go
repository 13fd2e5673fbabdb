package build

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// A CacheKey is a command with stand-ins for the words that cannot change an answer
// about it: the names of its files, and most macros and include folders. Most
// entries have the key of their neighbours, and one plan serves them all.
type CacheKey struct {
	Text   string
	words  []string
	masked []string // the words that have stand-ins
	linked []string // the stand-ins for a linker's inputs
}

// standIn returns the name for a file that matters only by its extension, or "".
func standIn(extension string) string {
	switch extension {
	case ".c", ".cc", ".cpp", ".cxx", ".C", ".cu", ".hip", ".f", ".F", ".f90", ".F90":
		return "SOURCE"
	case ".o", ".obj":
		return "OBJECT"
	case ".a", ".so", ".lib":
		return "LIBRARY"
	}
	return ""
}

func namesArgumentFile(word string) bool {
	return len(word) > 1 && (word[0] == '@' || word[0] == '-' && (word[1] == '-' || word[1] == 'o') &&
		spell.HasPrefix(word, "--offload-options", "--config", "--options-file", "-optf"))
}

func beginsRule(word string) bool {
	return strings.HasPrefix(word, "-X") || strings.HasPrefix(word, "--X") || strings.HasPrefix(word, "-offload")
}

// CacheKey returns the command's key, in which the kept words stand for themselves.
func (c *Command) CacheKey(kept map[string]bool) *CacheKey {
	k := &CacheKey{words: make([]string, 0, len(c.Words)+3), masked: make([]string, 0, len(c.Words))}
	scoped, hidden := c.rules()
	k.words = append(k.words, c.Words[:len(c.Words)-len(c.Args())]...)
	previous := ""
	for _, word := range c.Args() {
		mask := ""
		switch {
		case len(word) < 2 || word[0] == '@' || namesArgumentFile(previous) && previous[0] == '-' && !strings.Contains(previous, "="):
		case previous == "-o" || previous == "-MT" || previous == "-MQ" || previous == "-MF":
			mask = "OUTPUT" + path.Ext(word)
		case strings.HasPrefix(word, "-frandom-seed="): // Bazel sets it to the object's name
			mask = "-frandom-seed=OUTPUT"
		case kept[word]:
		case word[0] != '-':
			if name := standIn(path.Ext(word)); name != "" {
				mask = name + path.Ext(word)
			}
		case hidden || len(word) <= 3 || word[1] != 'D' && word[1] != 'I' || scoped != "" && strings.Contains(scoped, NameIn(word)):
		case strings.Contains(word, ",") || strings.Count(word, `"`)%2 == 1: // nvcc reads such a value as a list
		case word[1] == 'D':
			mask = "-DMACRO"
		default:
			mask = "-IFOLDER"
		}
		k.add(word, mask, previous)
		previous = word
	}
	key := append(k.words, c.settings.Recorded, c.settings.RecordedHost, string(c.Host))
	if hidden || strings.HasPrefix(c.Compiler, ".") {
		key = append(key, c.settings.Dir)
	}
	k.Text = strings.Join(key, "\x00")
	return k
}

// rules returns the text of the command's rules. A macro counts only where it can
// override one in a rule, but a file or quotes may hide that one.
func (c *Command) rules() (text string, hidden bool) {
	text = ruleText(c.Words)
	return text, len(text) > longestRuleText || strings.ContainsAny(text, `"'\`) || slices.ContainsFunc(c.Words, namesArgumentFile)
}

// KeepsMacros reports whether all macros and include folders stand for themselves in the command's cache key.
func (c *Command) KeepsMacros() bool {
	_, hidden := c.rules()
	return hidden
}

// add appends a word or its mask. One object stands for all of a link's, and one library likewise.
func (k *CacheKey) add(word, mask, previous string) {
	if mask == "" {
		k.words = append(k.words, word)
		return
	}
	k.masked = append(k.masked, word)
	if mask[0] == '-' {
		k.words = append(k.words, mask)
		return
	}
	mayBeValue := strings.HasPrefix(previous, "-") && !strings.ContainsAny(previous, "=,")
	if mayBeValue || !spell.HasPrefix(mask, "OBJECT", "LIBRARY") || !slices.Contains(k.linked, mask) {
		k.words = append(k.words, mask)
	}
	if !mayBeValue && spell.HasPrefix(mask, "OBJECT", "LIBRARY") && !slices.Contains(k.linked, mask) {
		k.linked = append(k.linked, mask)
	}
}

// NameIn returns the macro or folder that a -D, -U or -I names.
func NameIn(word string) string {
	if end := strings.IndexAny(word, "=("); end >= 2 {
		return word[2:end]
	}
	return word[2:]
}

// longestRuleText bounds the search for each macro among the rules. Past it, every macro counts.
const longestRuleText = 4 << 10

// ruleText joins the words that can be part of a rule.
func ruleText(args []string) string {
	var words []string
	for i, word := range args {
		if beginsRule(word) {
			words = append(words, args[i:min(i+2, len(args))]...)
		}
	}
	return strings.Join(words, " ")
}

// Affects reports whether a diagnostic is about a word that the key has a stand-in for.
// Another command with the key would then get another diagnostic.
func (k *CacheKey) Affects(d diag.Diagnostic) bool { return slices.ContainsFunc(k.masked, d.Mentions) }

// WithStandIns returns the command with the words of a key.
func (c Command) WithStandIns(k *CacheKey) *Command {
	c.Words = k.words
	return &c
}

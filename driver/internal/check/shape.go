package check

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options/diag"
)

// A shape is a call less the words that cannot change what is found in it. Most
// entries have the shape of their neighbours, and one plan serves them all.
type shape struct {
	key    string
	masked []string // the words that the key leaves out
	output string   // the value of the last -o, or ""
}

// fileExtensions end the names that matter only by their extension.
var fileExtensions = []string{".c", ".cc", ".cpp", ".cxx", ".cu", ".hip", ".o", ".obj", ".d"}

// argumentFiles and rules start the words that can name an argument file, or begin a rule.
var (
	argumentFiles = []string{"@", "--offload-options", "--config"}
	rules         = []string{"-X", "--X", "-offload"}
)

func shapeOf(call compdb.Call, directory string) shape {
	var s shape
	key := slices.Concat([]string{call.Compiler, strconv.FormatBool(call.Lowered), strconv.FormatBool(call.CCache)}, call.Settings)
	// A macro counts only where it can override one in a rule. A file or quotes may hide that one.
	scoped := ruleText(call.Args)
	hidden := strings.ContainsAny(scoped, `"'\`) ||
		slices.ContainsFunc(call.Args, func(word string) bool { return spell.HasPrefix(word, argumentFiles...) })
	if hidden {
		key = append(key, directory)
	}
	for i, word := range call.Args {
		if i > 0 && call.Args[i-1] == "-o" {
			s.output = word
		}
		switch extension := path.Ext(word); {
		case !hidden && len(word) > 3 && spell.HasPrefix(word, "-D", "-I") && !strings.Contains(scoped, word[2:strings.IndexAny(word+"=", "=(")]):
			s.masked, word = append(s.masked, word), word[:2]+"*"
		case strings.HasPrefix(word, "-frandom-seed="): // Bazel sets it to the object's name
			s.masked, word = append(s.masked, word), "-frandom-seed=*"
		case slices.Contains(fileExtensions, extension) && word[0] != '-' && word[0] != '@':
			s.masked, word = append(s.masked, word), "*"+extension
		}
		key = append(key, word)
	}
	s.key = strings.Join(key, "\x00")
	return s
}

// ruleText joins the words that can be part of a rule.
func ruleText(args []string) string {
	var words []string
	for i, word := range args {
		if spell.HasPrefix(word, rules...) {
			words = append(words, args[i:min(i+2, len(args))]...)
		}
	}
	return strings.Join(words, " ")
}

// holdsForAll reports whether one entry's outcome is that of any with its shape:
// it names no masked word, and has no path but that of the -o.
func (s shape) holdsForAll(o outcome) bool {
	if o.link != nil || o.source != nil && o.output != s.output && (o.source.linkedLater || cmakeTarget(o.output) != "") {
		return false
	}
	return !slices.ContainsFunc(o.problems, func(d diag.Diagnostic) bool {
		text := d.Message + strings.Join(d.Notes, "\n")
		return slices.ContainsFunc(s.masked, func(word string) bool { return strings.Contains(text, word) })
	})
}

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

// rulesOrFiles start the words that can hold a rule or name an argument file.
var rulesOrFiles = []string{"@", "-X", "--X", "-offload", "--offload-options", "--config"}

func shapeOf(call compdb.Call, directory string) shape {
	var s shape
	key := slices.Concat([]string{call.Compiler, strconv.FormatBool(call.Lowered), strconv.FormatBool(call.CCache)}, call.Settings)
	// A macro can override one in a rule, and argument files depend on the directory.
	plain := !slices.ContainsFunc(call.Args, func(word string) bool { return spell.HasPrefix(word, rulesOrFiles...) })
	if !plain {
		key = append(key, directory)
	}
	for i, word := range call.Args {
		if i > 0 && call.Args[i-1] == "-o" {
			s.output = word
		}
		switch extension := path.Ext(word); {
		case plain && len(word) > 3 && (word[:2] == "-D" || word[:2] == "-I"):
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

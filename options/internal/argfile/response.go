package argfile

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// Expand replaces each @file by the words of that file, wherever it stands.
// As in Clang, a word that names no file stays, since it may be a value such
// as @rpath; the caller reports it if it turns out to be an input.
func (r *Reader) Expand(words []Word) ([]Word, error) {
	if !slices.ContainsFunc(words, func(w Word) bool { return strings.HasPrefix(w.Text, "@") }) {
		return words, nil
	}
	r.quoting = quoting(words)
	e := expansion{Reader: r, syntax: r.quoting}
	for _, w := range words {
		if err := e.add(w); err != nil {
			return nil, err
		}
	}
	return e.out, nil
}

// SetRelease names the release whose rules hold, and applies them to the result
// of [Reader.Expand]. It comes second, since a response file may choose the release.
func (r *Reader) SetRelease(p *release.Profile, words []Word) []Word {
	if r.release = p; r.quoting == windowsSyntax {
		return words
	}
	return r.dropEmpty(words)
}

func (r *Reader) dropEmpty(words []Word) []Word {
	if r.release.Has(trait.FilesKeepEmptyWords) {
		return words
	}
	return slices.DeleteFunc(words, func(w Word) bool { return w.Text == "" && w.At.File != "" })
}

// quoting finds --rsp-quoting, which counts only on the command line itself.
func quoting(words []Word) syntax {
	for _, w := range slices.Backward(words) {
		switch w.Text {
		case "--rsp-quoting=windows":
			return windowsSyntax
		case "--rsp-quoting=posix":
			return posixSyntax
		}
	}
	return posixSyntax
}

// An expansion collects the words of files that name other files.
type expansion struct {
	*Reader
	syntax syntax
	search []string // the directories that hold configuration files
	stack  []string // the names of the files being expanded, outermost first
	out    []Word
}

// add appends a word, or the words of the file that it names.
func (e *expansion) add(w Word) error {
	if name, ok := strings.CutPrefix(w.Text, "@"); ok {
		name := Word{name, w.At, w.Typed}
		f, err := e.open(name)
		switch _, isLimit := errors.AsType[*Error](err); {
		case err == nil:
			return e.include(f, name)
		case isLimit:
			return err
		case e.syntax == configSyntax || !errors.Is(err, fs.ErrNotExist):
			// The double negative is Clang's.
			return clangError(w.At, "cannot not open file '%s': %s", e.path(name.Text), reason(err))
		}
	}
	e.out = append(e.out, w)
	if len(e.stack) == 0 {
		return nil
	}
	return e.count(1, w.At)
}

func (e *expansion) include(f *file, name Word) error {
	switch {
	case f.active:
		cycle := e.stack[slices.Index(e.stack, f.name):]
		return clangError(name.At, "recursive expansion of: '%s'", e.path(name.Text)).
			notef("the cycle is %s -> %s", strings.Join(cycle, " -> "), f.name)
	case len(e.stack) == MaxDepth:
		return errorAt(name.At, "'%s' passes the limit of %d nested files", name.Text, MaxDepth)
	}
	f.active, e.stack = true, append(e.stack, f.name)
	defer func() { f.active, e.stack = false, e.stack[:len(e.stack)-1] }()

	for line, text := range tokenize(f.text, e.syntax) {
		w := Word{text, diag.Position{File: f.name, Line: line}, name.Typed}
		if e.syntax == configSyntax {
			var err error
			if w.Text, err = e.relocate(w, name.Text); err != nil {
				return err
			}
		}
		if err := e.add(w); err != nil {
			return err
		}
	}
	return nil
}

package argfile

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/options/internal/trait"
)

// A Config is the words of one configuration file and the files that it names.
type Config struct {
	Head []Word // these come before the command line
	Tail []Word // these were marked with $, and follow the inputs of a link
}

// Config reads the file of a --config option. A name without a directory is
// looked for in the search directories, and never in the working directory.
func (r *Reader) Config(name Word, search []string) (Config, error) {
	e := expansion{Reader: r, syntax: configSyntax, search: search}
	found, ok := e.find(name.Text)
	if !ok {
		return Config{}, e.notFound(name)
	}
	if err := r.checkRegular(found); err != nil {
		return Config{}, clangError(name.At, "configuration file '%s' cannot be opened: %v", r.path(found), err)
	}
	if err, ok := errors.AsType[*Error](e.add(Word{"@" + found, name.At, name.Typed})); ok {
		err.Message = "cannot read configuration file '" + r.path(found) + "': " + err.Message
		return Config{}, err
	}
	var config Config
	for _, w := range r.dropEmpty(e.out) {
		if len(w.Text) > 1 && w.Text[0] == '$' && r.release.Has(trait.ConfigHasLinkTail) {
			config.Tail = append(config.Tail, Word{w.Text[1:], w.At, w.Typed})
		} else {
			config.Head = append(config.Head, w)
		}
	}
	return config, nil
}

func hasDir(name string) bool { return strings.Contains(filepath.ToSlash(name), "/") }

// find returns the file that a --config value names.
func (e *expansion) find(name string) (string, bool) {
	if hasDir(name) {
		return name, true
	}
	for _, dir := range e.search {
		if found := join(dir, name); e.checkRegular(found) == nil {
			return found, true
		}
	}
	return "", false
}

func (e *expansion) notFound(name Word) error {
	err := clangError(name.At, "configuration file '%s' cannot be found", name.Text)
	for _, dir := range e.search {
		err.notef("was searched for in the directory: %s", e.path(dir))
	}
	return err.notef("Clang looks for a bare name beside itself; for a file in the working directory write --config=./%s", name.Text)
}

// checkRegular comes before opening, which on a pipe would wait for a writer.
func (r *Reader) checkRegular(name string) error {
	switch info, err := fs.Stat(r.fileSystem(), r.path(name)); {
	case err != nil:
		return errors.New(reason(err))
	case !info.Mode().IsRegular():
		return errors.New("not a regular file")
	}
	return nil
}

// relocate ties a word to the configuration file that holds it: <CFGDIR> is
// that file's directory, and so is the start of the paths of further files.
// Either way to name such a file comes back as @file.
func (e *expansion) relocate(w Word, holder string) (string, error) {
	dir, _ := filepath.Split(holder)
	text, err := e.substituteDir(w, dir)
	if err != nil {
		return "", err
	}
	name, isFile := strings.CutPrefix(text, "@")
	if !isFile || filepath.IsAbs(name) {
		if name, isFile = strings.CutPrefix(text, "--config="); !isFile {
			return text, nil
		}
		if !hasDir(name) {
			found, ok := e.find(name)
			if !ok {
				return "", clangError(w.At, "cannot not find configuration file: %s", name) // Clang has the doubled word
			}
			return "@" + found, nil
		}
	}
	// Clang puts even an absolute --config path under the directory.
	return "@" + cmp.Or(dir, "./") + strings.TrimPrefix(name, "/"), e.spend(len(dir), w)
}

func (e *expansion) substituteDir(w Word, dir string) (string, error) {
	const token = "<CFGDIR>"
	uses := strings.Count(w.Text, token)
	if uses == 0 {
		return w.Text, nil
	}
	dir = cmp.Or(strings.TrimSuffix(e.path(dir), "/"), "/")
	if err := e.spend(uses*len(dir), w); err != nil {
		return "", err
	}
	// What follows the token is a path below the directory, with or without a slash.
	pieces := strings.Split(w.Text, token)
	for i := 1; i < len(pieces); i++ {
		pieces[i] = join(dir, pieces[i])
	}
	return strings.Join(pieces, ""), nil
}

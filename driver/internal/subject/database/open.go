package database

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/builddir"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// FileName is the name of a build folder's database.
const FileName = "compile_commands.json"

// Matches reports whether a file is a database, or a folder that holds one. A log
// may start with a bracket too, as in "[1/8]", so what follows the bracket decides.
func Matches(f *input.File) bool {
	switch text := f.Text(); {
	case f.IsDir:
		return f.Has(FileName)
	case text == "":
		return filepath.Ext(f.Name) == ".json" // to say that it is empty
	case text[0] == '{':
		return strings.Contains(text, `"file":`) && !strings.Contains(text, `"version":`) // to say that an entry needs an array around it
	default:
		rest := strings.TrimLeft(text[1:], " \t\r\n")
		return text[0] == '[' && (rest == "" || strings.IndexAny(rest, "{]") == 0)
	}
}

// Open returns the build of a database or its folder.
func Open(f *input.File, c input.Config) (_ *build.Build, err error) {
	if f.IsDir {
		name := filepath.Join(f.Name, FileName)
		if !f.Has(FileName) {
			return nil, Missing(name)
		}
		if f, err = input.Look(name, c); err != nil {
			return nil, err
		}
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	r := &peeked{Reader: NewReader(content, f.Name), Closer: content}
	r.first, r.err = r.Reader.Next()
	directory := r.first.Directory
	folder := builddir.Of(f, c, directory)
	if f.IsStream() || !folder.IsRecorded() && !holdsLinks(folder, c) {
		// The database was copied or piped out of its build folder.
		folder = builddir.At(cmp.Or(directory, "."), c, directory)
	}
	// Under another name it is likely a part of the build, which the user has chosen.
	if filepath.Base(f.Name) != FileName || !holdsLinks(folder, c) {
		return folder.Build(r, f.Name), nil
	}
	return folder.Build(complete(r, folder, c), f.Name), nil
}

// Missing is the error of a database that is not there.
func Missing(name string) error {
	return fmt.Errorf("there is no %s; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", name)
}

// peeked is a database whose first entry has been read ahead.
type peeked struct {
	*Reader
	io.Closer
	first   build.Entry
	err     error
	yielded bool
}

func (r *peeked) Next() (build.Entry, error) {
	if !r.yielded {
		r.yielded = true
		return r.first, r.err
	}
	return r.Reader.Next()
}

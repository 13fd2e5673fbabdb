package database

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/builddir"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/makefiles"
	"github.com/offdrv/offdrv/driver/internal/subject/ninja"
	"github.com/offdrv/offdrv/options/spell"
)

// completed yields a database, and then what only its folder's own build files
// have: the links, the static libraries, and the objects of custom commands.
type completed struct {
	build.Reader
	open func() (build.Reader, error)

	rest    build.Reader    // nil until the database has ended
	listed  map[string]bool // the paths of the database's sources and outputs
	count   int
	damaged bool
}

// holdsLinks reports whether a folder has the files of Ninja, or of CMake's Makefiles.
func holdsLinks(folder *builddir.Folder, c input.Config) bool {
	dir, err := input.Look(folder.Path, c)
	return err == nil && (ninja.Matches(dir) || dir.Has("CMakeFiles"))
}

// complete returns the database of a folder with the folder's links.
func complete(r build.Reader, folder *builddir.Folder, c input.Config) build.Reader {
	return &completed{Reader: r, listed: map[string]bool{}, open: func() (build.Reader, error) {
		f, err := input.Look(filepath.Join(folder.Path, ninja.FileName), c)
		if errors.Is(err, fs.ErrNotExist) {
			return makefiles.Read(folder), nil
		} else if err != nil {
			return nil, err
		}
		return ninja.Read(f, folder)
	}}
}

func (c *completed) Next() (e build.Entry, err error) {
	c.count++
	if c.damaged {
		return e, io.EOF
	}
	if c.rest == nil {
		if e, err = c.Reader.Next(); err != io.EOF {
			for _, name := range identities(e) {
				c.listed[name] = true
			}
			return e, err
		}
		c.rest, err = c.open()
	}
	for err == nil {
		if e, err = c.rest.Next(); err == nil && c.isMissing(e) {
			e.Number, e.FromFolder = c.count, true
			return e, nil
		}
	}
	if err == io.EOF {
		return build.Entry{}, err
	}
	// The findings of the database still hold, so this does not end the reading with an error.
	c.damaged = true
	return build.Entry{Number: c.count, Fault: &build.Limit{Message: "the links of the build were not read: " + err.Error(), ForGPU: true}}, nil
}

// identities returns the paths by which an entry is known in both lists. Old versions
// of CMake write no output, and some write one that is not relative to the directory.
func identities(e build.Entry) (paths []string) {
	if output := build.OutputOf(e); output != "" {
		paths = append(paths, spell.Path(e.Directory, output))
	}
	if e.File != "" && !build.IsLink(e) && build.IsObject(build.OutputOf(e)) {
		paths = append(paths, spell.Path(e.Directory, e.File))
	}
	return paths
}

func (c *completed) isMissing(e build.Entry) bool {
	for _, name := range identities(e) {
		if c.listed[name] {
			return false
		}
	}
	return !e.IsPhony() && (e.File == "" || build.IsLink(e) || build.IsObject(e.Output))
}

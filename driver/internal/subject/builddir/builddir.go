// Package builddir reads what CMake or Meson knows of a build folder. The formats
// that hold the commands use it, so that each gives the same answers.
package builddir

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/cmake"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/meson"
	"github.com/offdrv/offdrv/options/spell"
)

// A Folder is a build folder, which may have been moved or copied since it was written.
type Folder struct {
	Path  string // where it is
	Root  string // where its commands think that it is
	Files fs.FS  // finds the files under Root in Path

	config input.Config
	record build.Record
	cmake  *build.CMake
}

// Of returns a folder, or the folder of a file. That of a pipe is the working one.
// If a command of the build is known to run in some directory, that helps to tell the Root.
func Of(f *input.File, c input.Config, directory string) *Folder {
	switch {
	case f.IsDir:
		return At(f.Name, c, directory)
	case f.IsStream():
		return At(".", c, directory)
	}
	// People link the database into the source folder for their editor.
	return At(filepath.Dir(input.Follow(c.FS(), f.Name)), c, directory)
}

// At is [Of] for the name of a folder.
func At(name string, c input.Config, directory string) *Folder {
	f := &Folder{Path: name, Files: c.FS(), config: c}
	dir := input.Within(f.Files, name)
	cache := cmake.ReadCache(dir)
	if f.record = cmake.ReadRecord(dir); cache != nil || f.record != nil {
		f.cmake = &build.CMake{Archs: cache.Archs()}
	} else {
		f.record = meson.ReadRecord(dir)
	}
	here := absolute(name, c)
	switch recorded := cmp.Or(cache.Root(), meson.Root(dir)); {
	case directory != "" && !spell.IsAbs(directory):
		f.Root = name
		return f
	case spell.IsAbs(recorded) && (directory == "" || isUnder(directory, recorded)):
		f.Root = spell.Path("", recorded)
	case directory != "":
		f.Root = rootAbove(spell.Path("", directory), dir)
	default:
		f.Root = here
	}
	if f.Root != here {
		f.Files = moved{f.Files, f.Root, name}
	}
	return f
}

// IsRecorded reports whether a build system has left its cache or its record of the compilers here.
func (f *Folder) IsRecorded() bool { return f.record != nil || f.cmake != nil }

// absolute returns a folder's whole path, since one command may name a file by that and another by a relative path.
func absolute(name string, c input.Config) string {
	if c.Settings.Files != nil {
		return name // the working folder of the process means nothing there
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.Settings.Dir, name)
	}
	whole, err := filepath.Abs(name)
	if err != nil {
		return name
	}
	return filepath.ToSlash(whole)
}

func isUnder(name, root string) bool {
	return strings.HasPrefix(spell.Path("", name)+"/", spell.Path("", root)+"/")
}

// rootAbove returns the root of a build, given a directory of it. CMake's Makefiles
// run commands in the folders below the root, each of which has its own CMakeFiles.
func rootAbove(directory string, dir fs.FS) string {
	for i := range len(directory) {
		if directory[i] != '/' || i == 0 {
			continue
		}
		if _, err := fs.Stat(dir, path.Join(directory[i+1:], "CMakeFiles")); err == nil {
			return directory[:i]
		}
	}
	return directory
}

// moved finds the files of a folder in its new place, and otherwise in the old one.
type moved struct {
	files    fs.FS
	from, to string
}

func (m moved) path(name string) string {
	if rest, ok := strings.CutPrefix(spell.Path("", name)+"/", m.from+"/"); ok && spell.IsAbs(name) {
		now := filepath.Join(m.to, rest)
		if _, err := fs.Stat(m.files, now); err == nil {
			return now
		}
	}
	return name
}

func (m moved) Open(name string) (fs.File, error)     { return m.files.Open(m.path(name)) }
func (m moved) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.files, m.path(name)) }

// Build returns the build whose entries a reader yields, with all that the folder records.
func (f *Folder) Build(r build.Reader, name string) *build.Build {
	c := f.config
	if _, isMoved := f.Files.(moved); isMoved {
		c.Settings.Files = f.Files
	}
	b := build.New(recorded{r, f.record}, name, c)
	b.CMake = f.cmake
	return b
}

// recorded gives each entry the record of the compilers.
type recorded struct {
	build.Reader
	record build.Record
}

func (r recorded) Next() (build.Entry, error) {
	e, err := r.Reader.Next()
	e.Record = r.record
	return e, err
}

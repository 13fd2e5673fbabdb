package input

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/offdrv/offdrv/options"
)

// FS returns the files of the settings. Unlike most file systems it takes the
// paths that users and build systems write: absolute ones, and those with "..".
// A relative path starts at the settings' folder.
func FS(s options.Settings) fs.FS {
	if s.Files == nil {
		return Within(machine{}, s.Dir)
	}
	return Within(s.Files, s.Dir)
}

// machine is the operating system's files.
type machine struct{}

func (machine) Open(name string) (fs.File, error)          { return os.Open(name) }
func (machine) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (machine) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(name) }
func (machine) ReadLink(name string) (string, error)       { return os.Readlink(name) }
func (machine) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Within returns files in which relative paths start at a folder. [fs.Sub] would refuse absolute paths.
func Within(files fs.FS, dir string) fs.FS {
	if dir == "" || dir == "." {
		return files
	}
	return folder{files, dir}
}

type folder struct {
	files fs.FS
	dir   string
}

func (f folder) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

func (f folder) Open(name string) (fs.File, error)          { return f.files.Open(f.path(name)) }
func (f folder) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(f.files, f.path(name)) }
func (f folder) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(f.files, f.path(name)) }
func (f folder) ReadLink(name string) (string, error)       { return fs.ReadLink(f.files, f.path(name)) }
func (f folder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.files, f.path(name)) }

// maxLinks is as many links as Linux follows.
const maxLinks = 40

// Follow returns the file that a name leads to, if the name itself is a link.
func Follow(files fs.FS, name string) string {
	for range maxLinks {
		target, err := fs.ReadLink(files, name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(name), target)
		}
		name = target
	}
	return name
}

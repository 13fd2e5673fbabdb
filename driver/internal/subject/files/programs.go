package files

import (
	"io/fs"
	"path"
	"path/filepath"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/loader"
	"github.com/offdrv/offdrv/driver/internal/subject/owner"
)

// readNeeded adds the libraries that some of the named files need.
func (r *reading) readNeeded(follow func(File) bool) {
	var targets []target
	l := loader.New(r.Config)
	for i, f := range r.Files {
		if f.Origin != Named || !f.onDisk || f.kind != binary.Host || f.Err != nil || !follow(f) {
			continue
		}
		var libraries []string
		libraries, r.Files[i].Missing = l.Load(f.Name)
		for _, name := range libraries {
			targets = append(targets, r.beside(name, f)...)
		}
	}
	r.read(targets)
}

// beside returns a file or folder that another file needs, unless it is absent or has been read.
func (r *reading) beside(name string, by File) []target {
	as := File{Name: name, Path: name, Origin: Needed, Program: by.Program}
	if by.Origin == Named {
		as.Program = by.Name
	}
	switch info, err := fs.Stat(r.files, name); {
	case err != nil || !r.isNew(name, info):
		return nil
	case info.IsDir():
		return r.folder(name, as)
	default:
		return []target{{as, info.Size()}}
	}
}

// realFolders returns a file's folder, and that of the file which it links to.
func (r *reading) realFolders(name string) (folders []string) {
	if folder, err := input.RealPath(r.files, filepath.Dir(name)); err == nil {
		folders = append(folders, folder)
	}
	if real, err := input.RealPath(r.files, name); err == nil && (folders == nil || filepath.Dir(real) != folders[0]) {
		folders = append(folders, filepath.Dir(real))
	}
	return folders
}

// findOwners names the packages that installed the files of the disk.
func (r *reading) findOwners() {
	var names []string
	clean := func(f File) string { return path.Clean(filepath.ToSlash(f.Name)) }
	for _, f := range r.Files {
		if f.onDisk {
			names = append(names, clean(f))
		}
	}
	owners := owner.OnDisk(r.files, names, r.pool)
	for i, f := range r.Files {
		if f.onDisk {
			r.Files[i].Owner = owners[clean(f)]
		}
	}
}

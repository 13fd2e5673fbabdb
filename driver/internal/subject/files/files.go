// Package files is built files as the subject of a verb: libraries and programs
// with what they need, folders, and packages.
package files

import (
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/cores"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/loader"
	"github.com/offdrv/offdrv/driver/internal/subject/pack"
)

// A Set is the files that the user named. None is read before a verb asks, and none twice.
type Set struct {
	input.Config
	Names []string
	// Pipe is the one of them that has been opened to identify it, if it cannot be opened again.
	Pipe *input.File

	once  sync.Once
	given *reading // of the names themselves, which several verbs may ask about
}

// Matches reports whether a file is built code or a folder, and so no text.
func Matches(f *input.File) bool {
	return !f.IsText() || binary.KindOf(f.Head) == binary.Bare || pack.IsZipAfterScript(f.Head)
}

// IsFolder reports whether the first name is a folder.
func (s *Set) IsFolder() bool {
	info, err := fs.Stat(s.FS(), s.Names[0])
	return err == nil && info.IsDir()
}

// Contents is what a set holds. Its order is the same on every run.
type Contents struct {
	// Files are those with GPU code, with a part that was not read, or with an
	// error. A built file that the user named is always among them.
	Files []File
	// Plain counts the other files: those of folders and packages, and needed libraries, that have no GPU code.
	Plain int
}

// A File is one library, program, object or GPU binary.
//
// The folder in which rocBLAS or hipBLASLt keeps kernels for each arch is one
// File with one container. A package or folder that could not be read to its end
// is a File with only a Name and an Err.
type File struct {
	// Name is the path. Inside a package it is the package's name, "/", and the path there.
	Name string
	// Path is the end of Name: the path inside the folder or package that the user named. It is short, for tables.
	Path string
	// Origin says how the file was reached.
	Origin Origin
	// Program is the Name of the file that needs this one, directly or not, if the Origin is Needed.
	Program string
	// Owner is the package that installed or holds the file, as in "nccl 2.27.3 (conda)", or "".
	Owner string
	// Missing lists the libraries that a Named file needs, directly or not, and that were not
	// found. Those of the system and of the GPU's driver are left out.
	Missing []loader.Missing

	*binary.File       // never nil; with an error, it is what was found before the error
	Err          error // why the file could not be read to its end; it does not repeat the name

	kind       binary.Kind
	size       int64 // -1 if it is not known
	onDisk     bool
	pkg, inner string // the path of the innermost package in the outermost, and the file's path in the innermost
}

// An Origin is a way to reach a file.
type Origin int

// The origins.
const (
	Named  Origin = iota // the user named it
	Inside               // it is in a folder or package
	Needed               // the loader would load it for a named file
)

// Read returns what a GPU would need: the named files, with the libraries that
// they load, and all that the named folders and packages hold. The trouble of a
// file is in that file's Err.
func (s *Set) Read() *Contents {
	r := s.read(func(File) bool { return true })
	r.joinKpacks(false)
	r.joinAlternatives()
	return r.listed()
}

// List is [Set.Read] for an inventory. It joins as few files as it can, and follows
// only the named files that have no GPU code of their own.
func (s *Set) List() *Contents {
	r := s.read(func(f File) bool { return len(f.Images) == 0 && f.Kpack == nil })
	r.joinKpacks(true)
	return r.listed()
}

// listed counts the files that were kept only to be joined with others.
func (r *reading) listed() *Contents {
	all := len(r.Files)
	files := slices.DeleteFunc(r.Files, func(f File) bool { return !f.isListed() })
	return &Contents{files, r.Plain + all - len(files)}
}

func (s *Set) read(follow func(File) bool) *reading {
	s.once.Do(func() {
		s.given = &reading{Set: s, files: s.FS(), pool: cores.All(), seen: map[identity]bool{}, largeStreams: make(chan struct{}, maxLargeStreams)}
		var targets []target
		for _, name := range s.Names {
			targets = append(targets, s.given.named(name)...)
		}
		s.given.read(targets)
	})
	r := s.given.clone()
	r.readNeeded(follow)
	r.readKernelFolders()
	r.findOwners()
	r.joinKernelFolders()
	return r
}

// clone returns a reading that can go on, and join files, without changing this one.
func (r *reading) clone() *reading {
	c := &reading{Set: r.Set, files: r.files, pool: r.pool, largeStreams: r.largeStreams, seen: maps.Clone(r.seen), Contents: Contents{slices.Clone(r.Files), r.Plain}}
	for i := range c.Files {
		held := *c.Files[i].File
		held.Images, held.Unread = slices.Clone(held.Images), slices.Clone(held.Unread)
		c.Files[i].File = &held
	}
	return c
}

// Package files is built files as the subject of a verb.
package files

import (
	"io/fs"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// A Set is the files that the user named. None is read before a verb asks.
type Set struct {
	input.Config
	Names []string
}

// Matches reports whether a file is built code or a folder, and so no text.
func Matches(f *input.File) bool { return !f.IsText() }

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
	Missing []MissingLibrary

	*binary.File       // never nil; with an error, it is what was found before the error
	Err          error // why the file could not be read to its end; it does not repeat the name
}

// An Origin is a way to reach a file.
type Origin int

// The origins.
const (
	Named  Origin = iota // the user named it
	Inside               // it is in a folder or package
	Needed               // the loader would load it for a named file
)

// A MissingLibrary is a needed library that the loader would not find.
type MissingLibrary struct {
	Name     string // as in "libcublas.so.12"
	NeededBy string // the path of the first file that asks for it
}

// Read reads all the files. Its error refuses the whole set; the trouble of one file is in that file's Err.
func (s *Set) Read() (*Contents, error) {
	all := new(Contents)
	for _, name := range s.Names {
		read, err := binary.Open(s.FS(), name)
		all.Files = append(all.Files, File{Name: name, Path: name, File: read, Err: err})
	}
	return all, nil
}

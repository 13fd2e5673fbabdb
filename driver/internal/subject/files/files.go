// Package files is built files as the subject of a verb.
package files

import (
	"io/fs"
	"iter"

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

// A File is one built file, read.
type File struct {
	Name         string
	*binary.File       // nil if it could not be read
	Err          error // why it could not
}

// All reads the files in order.
func (s *Set) All() iter.Seq[File] {
	return func(yield func(File) bool) {
		for _, name := range s.Names {
			read, err := binary.Open(name)
			if !yield(File{name, read, err}) {
				return
			}
		}
	}
}

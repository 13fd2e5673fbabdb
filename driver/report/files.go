package report

import "github.com/offdrv/offdrv/options/spell"

// A File is the source of one entry, as the build names it. An entry that
// names none has no Directory, and its number for a Name.
type File struct {
	Directory, Name string
	Line            int // where its command stands in a log, or 0
}

// String returns the file as the build writes it.
func (f File) String() string { return f.Name }

// Path returns the file's clean path, with forward slashes.
func (f File) Path() string { return spell.Path(f.Directory, f.Name) }

// Files are the sources that one answer holds for.
type Files []File

// Distinct keeps the first of each file, since a source may be built in several
// ways. It reuses the slice.
func (files Files) Distinct() Files { return spell.DistinctBy(files, File.Path) }

// Names returns each file as the build writes it.
func (files Files) Names() []string { return spell.Names(files) }

// A Cause is one reason, with every file that it holds for.
type Cause struct {
	Message string
	Notes   []string // as for the first file
	Files   Files
}

package build

import (
	"bufio"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
)

// A File is the source of one entry, as the database names it. An entry that
// names none has no Directory, and its number for a Name.
type File struct{ Directory, Name string }

// String returns the file as the database writes it.
func (f File) String() string { return f.Name }

// Path returns the file's clean path, with forward slashes.
func (f File) Path() string { return compdb.Path(f.Directory, f.Name) }

// Files are the sources that one answer holds for.
type Files []File

// Distinct keeps the first of each file, since a source may be built in several
// ways. It reuses the slice.
func (files Files) Distinct() Files { return label.DistinctBy(files, File.Path) }

// Names returns each file as the database writes it.
func (files Files) Names() []string { return label.Names(files) }

// Write names the first few files, one a line, and counts the others.
func (files Files) Write(w *bufio.Writer, indent string, shown int) {
	for _, f := range files[:min(len(files), shown)] {
		fmt.Fprintf(w, "%sin %s\n", indent, term.Safe(f.Name))
	}
	if rest := len(files) - shown; rest > 0 {
		fmt.Fprintf(w, "%sand %s\n", indent, label.Count(rest, "more file"))
	}
}

// A Cause is one reason, with every file that it holds for.
type Cause struct {
	Message string
	Notes   []string // as for the first file
	Files   Files
}

// Write writes the cause after a title, with its notes and its first few files.
func (c *Cause) Write(w *bufio.Writer, colour term.Colour, title string, shown int) {
	fmt.Fprintf(w, "\n%s %s\n", title, colour.Paint(term.Bold, term.Safe(c.Message)))
	for _, note := range c.Notes {
		fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Cyan, "note:"), term.Safe(note))
	}
	c.Files.Write(w, "  ", shown)
}

// Causes gather files by the message of their cause.
type Causes struct{ label.Groups[string, Cause] }

// Add adds a file to a cause.
func (c *Causes) Add(cause *Cause, f File) {
	group := c.Get(cause.Message, Cause{Message: cause.Message, Notes: cause.Notes})
	group.Files = append(group.Files, f)
}

// Finish returns the causes, each with its distinct files.
func (c *Causes) Finish() []*Cause {
	for _, cause := range c.Items {
		cause.Files = cause.Files.Distinct()
	}
	return c.Items
}

// A verb that answers for a whole build names so many files of each answer, and
// so many answers of each kind.
const (
	FilesShown   = 2
	AnswersShown = 12
)

// WriteCauses writes the first causes under one title, each with its count of files.
func WriteCauses(w *bufio.Writer, colour term.Colour, title string, causes []*Cause) {
	for _, c := range causes[:min(len(causes), AnswersShown)] {
		c.Write(w, colour, colour.Paint(term.Magenta, label.Count(len(c.Files), "file")+" "+title+":"), FilesShown)
	}
	if rest := len(causes) - AnswersShown; rest > 0 {
		fmt.Fprintf(w, "\nand %s; 'offdrv check' lists them\n", label.Count(rest, "more cause"))
	}
}

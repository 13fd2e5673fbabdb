// Package build is a whole build as the subject of a verb. It streams the entries
// of a database, a log or a Ninja file, turns each into a command with the
// settings that the build system recorded for it, and has them examined on all cores.
package build

import (
	"io"
	"iter"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// A Reader yields the entries of one format.
type Reader interface {
	// Next returns the next entry, or [io.EOF] after the last. Any other error is
	// damage that nothing can be read past. An entry that is merely wrong is
	// returned, and its Fault says so.
	Next() (Entry, error)
	Close() error
}

// A Build is entries that can be read once.
type Build struct {
	input.Config
	Name  string   // of the file that holds the entries
	Extra []string // words to add to each command for GPU code, as [Command.With] does
	CMake *CMake   // nil unless CMake wrote the build

	typed  bool // its one entry is a command that the user typed, which needs no compiler's name
	chosen bool // its entries are only some of a larger build
	reader Reader
	err    error
}

// New returns the build whose entries a reader yields.
func New(r Reader, name string, c input.Config) *Build {
	return &Build{Config: c, Name: name, reader: r}
}

// Only returns a build that has just some entries, and the settings of this one.
func (b *Build) Only(entries []Entry) *Build {
	return &Build{Config: b.Config, Name: b.Name, Extra: b.Extra, CMake: b.CMake, chosen: true, reader: &listed{entries}}
}

type listed struct{ rest []Entry }

func (l *listed) Next() (e Entry, err error) {
	if len(l.rest) == 0 {
		return e, io.EOF
	}
	e, l.rest = l.rest[0], l.rest[1:]
	return e, nil
}

func (l *listed) Close() error { return nil }

// Close closes the build's file.
func (b *Build) Close() error { return b.reader.Close() }

// Entries yields the entries up to the end, or to damage, which Err then reports.
func (b *Build) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for {
			e, err := b.reader.Next()
			if err != nil {
				if err != io.EOF {
					b.err = err
				}
				return
			}
			if e.Number%batchSize == 0 {
				b.Tell("read %d commands", e.Number)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// Err returns the damage that ended the entries, or nil.
func (b *Build) Err() error { return b.err }

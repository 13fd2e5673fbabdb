// Package build is a whole build as the subject of a verb. It streams the
// entries of a compilation database, turns each into a command with the settings
// that CMake recorded for it, and has them examined on all cores.
package build

import (
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// The names of a build folder's database, and of one on standard input.
const (
	DatabaseName = "compile_commands.json"
	Stdin        = "<stdin>"
)

// A Config holds for every command of a build.
type Config struct {
	Settings options.Settings  // those of the environment
	Flags    []string          // settings and -Wno-offdrv- flags, which go before each command
	Extra    []string          // words to add to each command for GPU code, as [Command.With] does
	Progress func(entries int) // if set, it is told now and then how many entries have been read
}

// CheckSettings reports a bad setting in the configuration, or among more words.
func (c Config) CheckSettings(words []string) error {
	_, err := cmdline.Parse(slices.Concat(c.Flags, words), c.Settings, new(diag.Log))
	return err
}

// A Build is a database that can be read once.
type Build struct {
	Config
	Name string // of the database

	reader *compdb.Reader
	file   io.Closer
	record compdb.Record
	err    error
}

// New returns the build whose database is in r.
func New(r io.Reader, name string, config Config) *Build {
	return &Build{Config: config, Name: name, reader: compdb.NewReader(r, name)}
}

// Open returns the build that a database or its folder names.
func Open(name string, config Config) (*Build, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, DatabaseName)
	}
	f, err := os.Open(name)
	if os.IsNotExist(err) {
		return nil, fmt.Errorf("there is no %s; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", name)
	} else if err != nil {
		return nil, err
	}
	b := New(f, name, config)
	b.file = f
	// People link the database into the source folder for their editor.
	if target, err := filepath.EvalSymlinks(name); err == nil {
		b.record = compdb.ReadRecord(os.DirFS(filepath.Dir(target)))
	}
	return b, nil
}

// IsDatabase reports whether a .json file holds an array, which tells a database from a saved plan.
func IsDatabase(name string) bool {
	// A pipe can be read only once.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || filepath.Ext(name) != ".json" {
		return false
	}
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	return compdb.NewReader(f, name).Open() == nil
}

// Close closes the file that [Open] opened.
func (b *Build) Close() {
	if b.file != nil {
		b.file.Close()
	}
}

// Entries yields the entries up to the end of the database, or to damage, which Err then reports.
func (b *Build) Entries() iter.Seq[compdb.Entry] {
	return func(yield func(compdb.Entry) bool) {
		for {
			e, err := b.reader.Next()
			if err != nil {
				if err != io.EOF {
					b.err = err
				}
				return
			}
			if e.Number == 1 && b.record == nil && filepath.IsAbs(e.Directory) {
				// The database was copied or piped out of its build folder.
				b.record = compdb.ReadRecord(os.DirFS(e.Directory))
			}
			if b.Progress != nil && e.Number%batchSize == 0 {
				b.Progress(e.Number)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// Err returns the damage that ended the entries, or nil.
func (b *Build) Err() error { return b.err }

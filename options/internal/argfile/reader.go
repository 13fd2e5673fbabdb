package argfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// The limits on all the files of one command line together. A file counts
// each time it is named, so the limits bound the work and not just the input.
const (
	MaxBytes      = 64 << 20
	MaxDepth      = 64
	MaxWords      = 1_000_000
	MaxExpansions = 1_000_000
)

// A Reader reads the argument files of one command line, and holds them to
// the limits. Readers share nothing, so many can work at once.
type Reader struct {
	// FS opens files. Unlike most file systems it is given the operating
	// system's paths, which may be absolute or hold "..". If it is nil, the
	// operating system opens them.
	FS  fs.FS
	Dir string // the working directory, in which relative paths start

	release                  *release.Profile
	quoting                  syntax           // of response files
	files                    map[string]*file // by clean path
	bytes, words, expansions int
	repeated                 int // bytes of YAML strings, counted at each use
}

// A file is read once, however often it is named.
type file struct {
	name   string // for positions: as it was first named
	text   string
	size   int  // of the bytes that were read
	active bool // it is being expanded, so naming it again is a cycle
}

// An Error is a file that cannot be read or understood.
type Error struct {
	Message string // Clang's own words, where Clang has a message
	Notes   []string
}

func (e *Error) Error() string { return e.Message }

// errorAt returns one of offdrv's own errors, which start with their position.
func errorAt(at diag.Position, format string, a ...any) *Error {
	if at.File != "" {
		return &Error{Message: at.String() + ": " + fmt.Sprintf(format, a...)}
	}
	return &Error{Message: fmt.Sprintf(format, a...)}
}

// clangError returns an error in Clang's words, and leaves the position to a note.
func clangError(at diag.Position, format string, a ...any) *Error {
	err := &Error{Message: fmt.Sprintf(format, a...)}
	if at.File != "" {
		err.notef("it is named at %s", at)
	}
	return err
}

func (e *Error) notef(format string, a ...any) *Error {
	e.Notes = append(e.Notes, fmt.Sprintf(format, a...))
	return e
}

// reason returns why a file could not be opened, as the C library says it.
func reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	text := err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		text = "no such file or directory"
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// path returns where a name points. Like Clang it tidies nothing, since the
// result shows in messages and in <CFGDIR>.
func (r *Reader) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	if r.FS == nil && !filepath.IsAbs(r.Dir) {
		// Without a working directory the path stays relative, and opening it fails.
		if dir, err := filepath.Abs(r.Dir); err == nil {
			r.Dir = dir
		}
	}
	return join(r.Dir, name)
}

func (r *Reader) fileSystem() fs.FS {
	if r.FS == nil {
		return system{}
	}
	return r.FS
}

// system is the operating system's files.
type system struct{}

func (system) Open(path string) (fs.File, error)     { return os.Open(path) }
func (system) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func join(dir, name string) string {
	if dir == "" || name == "" || strings.HasSuffix(dir, "/") || strings.HasPrefix(name, "/") {
		return dir + name
	}
	return dir + "/" + name
}

// open returns the named file and counts it against the limits. The error is
// an *Error if a limit is passed, and otherwise that of the file system.
func (r *Reader) open(name Word) (*file, error) {
	path := r.path(name.Text)
	key := filepath.Clean(path)
	f := r.files[key]
	if f == nil {
		data, err := r.read(path)
		if err != nil {
			return nil, err
		}
		if r.files == nil {
			r.files = map[string]*file{}
		}
		f = &file{name: filepath.Clean(name.Text), size: len(data)}
		if f.text, _, err = transform.String(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, err
		}
		r.files[key] = f
	}
	if r.expansions++; r.expansions > MaxExpansions {
		return nil, errorAt(name.At, "'%s' passes the limit of a million file expansions", name.Text)
	}
	return f, r.spend(f.size, name)
}

// read stops just past the limit, because a file such as /dev/zero has no end.
func (r *Reader) read(path string) (string, error) {
	f, err := r.fileSystem().Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(MaxBytes-r.bytes+1)))
	return string(data), err
}

// spend counts text that a word brings in.
func (r *Reader) spend(bytes int, cause Word) error {
	if r.bytes += bytes; r.bytes > MaxBytes {
		return errorAt(cause.At, "'%.200s' passes the limit of %d MiB read from argument files", cause.Text, MaxBytes>>20)
	}
	return nil
}

// count counts words that a file adds to the command line.
func (r *Reader) count(words int, at diag.Position) error {
	if r.words += words; r.words > MaxWords {
		return errorAt(at, "argument files pass the limit of a million words")
	}
	return nil
}

// Lacks reports whether a file does not exist.
func (r *Reader) Lacks(name string) bool {
	_, err := fs.Stat(r.fileSystem(), r.path(name))
	return errors.Is(err, fs.ErrNotExist)
}

package database

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/cmake"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// FileName is the name of a build folder's database.
const FileName = "compile_commands.json"

// Matches reports whether a file is a database, or a folder that holds one. A log
// may start with a bracket too, as in "[1/8]", so what follows the bracket decides.
func Matches(f *input.File) bool {
	switch text := f.Text(); {
	case f.IsDir:
		return f.Has(FileName)
	case text == "":
		return filepath.Ext(f.Name) == ".json" // to say that it is empty
	case text[0] == '{':
		return strings.Contains(text, `"file":`) && !strings.Contains(text, `"version":`) // to say that an entry needs an array around it
	default:
		rest := strings.TrimLeft(text[1:], " \t\r\n")
		return text[0] == '[' && (rest == "" || strings.IndexAny(rest, "{]") == 0)
	}
}

// Open returns the build of a database or its folder.
func Open(f *input.File, c input.Config) (_ *build.Build, err error) {
	if f.IsDir {
		name := filepath.Join(f.Name, FileName)
		if !f.Has(FileName) {
			return nil, Missing(name)
		}
		if f, err = input.Look(name, c); err != nil {
			return nil, err
		}
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	r := &recorded{Reader: NewReader(content, f.Name), Closer: content, files: c.FS()}
	if !f.IsStream() {
		// People link the database into the source folder for their editor.
		r.record = cmake.ReadRecord(input.Within(r.files, filepath.Dir(input.Follow(r.files, f.Name))))
	}
	return build.New(r, f.Name, c), nil
}

// Missing is the error of a database that is not there.
func Missing(name string) error {
	return fmt.Errorf("there is no %s; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", name)
}

// recorded gives each entry what CMake recorded about the compilers.
type recorded struct {
	*Reader
	io.Closer
	files  fs.FS
	record build.Record
}

func (r *recorded) Next() (build.Entry, error) {
	e, err := r.Reader.Next()
	if e.Number == 1 && r.record == nil && filepath.IsAbs(e.Directory) {
		// The database was copied or piped out of its build folder.
		r.record = cmake.ReadRecord(input.Within(r.files, e.Directory))
	}
	e.Record = r.record
	return e, err
}

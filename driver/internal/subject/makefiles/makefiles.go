// Package makefiles reads the commands of a folder that CMake's Makefile
// generators wrote. Each target has a NAME.dir with its compiles in build.make,
// their flags in flags.make, and its links in dlink.txt and link.txt.
package makefiles

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/builddir"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/spell"
)

// Matches reports whether a folder holds CMake's Makefiles.
func Matches(f *input.File) bool { return f.Has("Makefile") && f.Has("CMakeFiles") }

// Open returns the build of a folder.
func Open(f *input.File, c input.Config) (*build.Build, error) {
	folder := builddir.Of(f, c, "")
	r := read(folder)
	r.needsCompiles = true
	return folder.Build(r, filepath.Join(f.Name, "Makefile")), nil
}

// Read returns the commands of whichever of the files a folder has.
func Read(folder *builddir.Folder) build.Reader { return read(folder) }

func read(folder *builddir.Folder) *reader {
	dir := input.Within(folder.Files, folder.Path)
	return &reader{dir: dir, root: folder.Root, name: folder.Path, targets: targetFolders(dir, folder.Root)}
}

// targetFolders returns each target's NAME.dir, relative to the root. CMake's own
// list is better than a search, which would also find the targets that were removed.
func targetFolders(dir fs.FS, root string) (folders []string) {
	list, _ := input.ReadText(dir, "CMakeFiles/TargetDirectories.txt")
	for line := range strings.Lines(list) {
		if name, ok := strings.CutPrefix(spell.Path(root, strings.TrimSpace(line)), root+"/"); ok {
			folders = append(folders, name)
		}
	}
	if folders != nil {
		return folders
	}
	// A folder that cannot be listed has no targets to find.
	_ = fs.WalkDir(dir, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() || path.Base(path.Dir(name)) != "CMakeFiles" {
			return nil
		}
		if strings.HasSuffix(name, ".dir") {
			folders = append(folders, name)
		}
		return fs.SkipDir
	})
	return folders
}

type reader struct {
	dir           fs.FS
	root, name    string
	needsCompiles bool // there is no database that has them
	targets       []string
	pending       []build.Entry // of the current target
	count         int
}

func (r *reader) Next() (e build.Entry, err error) {
	for len(r.pending) == 0 {
		if len(r.targets) == 0 {
			return e, io.EOF
		}
		if r.pending, err = r.readTarget(r.targets[0]); err != nil {
			return e, err
		}
		r.targets = r.targets[1:]
	}
	r.count++
	e, r.pending = r.pending[0], r.pending[1:]
	e.Number = r.count
	return e, nil
}

func (r *reader) Close() error { return nil }

// readFile returns a file of a target. Few targets have all of them, so a missing one is empty.
func (r *reader) readFile(target, name string) (string, error) {
	text, err := input.ReadText(r.dir, path.Join(target, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", input.CannotRead(filepath.Join(r.name, target, name), err)
	}
	return strings.ReplaceAll(text, "\r", "\n"), nil // blank lines mean nothing in these files
}

func (r *reader) readTarget(target string) (entries []build.Entry, err error) {
	var texts [4]string
	for i, name := range [...]string{"flags.make", "build.make", "dlink.txt", "link.txt"} {
		if texts[i], err = r.readFile(target, name); err != nil {
			return nil, err
		}
	}
	flags, rules, links := texts[0], texts[1], texts[2]+"\n"+texts[3]
	if r.needsCompiles && rules == "" && flags+texts[3] != "" {
		return nil, errors.New("there is no " + filepath.Join(r.name, target, "build.make") + "; run CMake again, with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
	}
	entries = compiles(r.root, flags, rules)
	// The links run in the folder that holds the target's CMakeFiles.
	directory := spell.Path(r.root, path.Dir(path.Dir(target)))
	for line := range strings.Lines(links) {
		if line = strings.TrimSpace(line); line != "" {
			entries = append(entries, build.Entry{Directory: directory, Command: &line})
		}
	}
	return entries, nil
}

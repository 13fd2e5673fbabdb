// Package loader finds the libraries that a program needs, in the order of
// glibc's loader as ld.so(8) describes it. It runs nothing.
package loader

import (
	"debug/elf"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// A Loader remembers what it has read, since programs share libraries.
type Loader struct {
	input.Config
	needs      map[string]*binary.Needs // by path; nil for a file that cannot be loaded
	damaged    map[string]bool
	configured []string // the folders of /etc/ld.so.conf, once read
}

// New returns a loader that sees the files and the environment of a configuration.
func New(c input.Config) *Loader {
	return &Loader{Config: c, needs: map[string]*binary.Needs{}, damaged: map[string]bool{}}
}

// A Missing is a needed library that was not found.
type Missing struct {
	Name     string // as in "libcublas.so.12"
	NeededBy string // the path of the first file that asks for it
}

// An object is a loaded file.
type object struct {
	*binary.Needs
	path, origin string
	parent       *object // whose need loaded it
}

// Load returns the paths of the libraries that a program or library needs,
// directly or not, and those that are missing. It leaves out the system's and the driver's.
func (l *Loader) Load(path string) (found []string, missing []Missing) {
	main := l.open(path, nil)
	if main == nil {
		return nil, nil
	}
	// The kernel tells the loader where a program really is. A library stays where it was found.
	if real, err := input.RealPath(l.FS(), path); err == nil && main.IsProgram {
		main.origin = filepath.Dir(real)
	}
	loaded, tried := map[string]bool{main.SOName: true}, map[string]bool{path: true}
	for queue := []*object{main}; len(queue) > 0; queue = queue[1:] {
		for _, name := range queue[0].Libraries {
			if loaded[name] || isProvided(name, main.Windows) {
				continue
			}
			loaded[name] = true
			switch library := l.find(name, queue[0], main); {
			case library == nil:
				missing = append(missing, Missing{name, queue[0].path})
			case !tried[library.path]:
				loaded[library.SOName], tried[library.path] = true, true
				found, queue = append(found, library.path), append(queue, library)
			}
		}
	}
	return found, withoutCommon(missing)
}

// open returns nil if there is no such file, or it is of no kind that a loader takes.
// A damaged file is returned with no needs, so that its reader reports the damage.
func (l *Loader) open(path string, parent *object) *object {
	needs, known := l.needs[path]
	if !known {
		if f, err := input.OpenRegular(l.FS(), path); err == nil {
			if needs, err = binary.ReadNeeds(f, f.Size()); err != nil {
				needs, l.damaged[path] = new(binary.Needs), true
			}
			f.Close()
		}
		l.needs[path] = needs
	}
	if needs == nil {
		return nil
	}
	return &object{needs, path, filepath.Dir(path), parent}
}

func (l *Loader) find(name string, by, main *object) *object {
	var paths []string
	switch {
	case main.Windows:
		paths = l.windowsPaths(name, main)
	case strings.Contains(name, "/"):
		paths = expand(name, by)
	default:
		for _, folder := range l.folders(by, main) {
			paths = append(paths, folder+"/"+name)
		}
	}
	for _, path := range paths {
		slash := strings.LastIndexAny(path, `/`+string(filepath.Separator)) + 1
		folder, err := input.RealPath(l.FS(), path[:slash])
		if err != nil {
			continue
		}
		// The loader goes on past a library for another machine.
		if o := l.open(filepath.Join(folder, path[slash:]), by); o != nil && (o.Machine == main.Machine || l.damaged[o.path]) {
			return o
		}
	}
	return nil
}

// folders returns where the loader looks for what an object needs.
func (l *Loader) folders(by, main *object) (all []string) {
	add := func(list, separators string, owner *object) {
		if list == "" {
			return
		}
		for folder := range strings.SplitSeq(strings.ReplaceAll(list, separators, ":"), ":") {
			if folder == "" {
				folder = "."
			}
			all = append(all, expand(folder, owner)...)
		}
	}
	// RPATH also serves the libraries below its file. RUNPATH does not, and turns RPATH off.
	for o := by; o != nil && !by.HasRunPath; o = o.parent {
		if !o.HasRunPath {
			add(o.RPath, ":", o)
		}
	}
	add(l.Env("LD_LIBRARY_PATH"), ";", main)
	add(by.RunPath, ":", by)
	if l.configured == nil {
		l.configured = append([]string{}, configuredFolders(l.FS(), "/etc/ld.so.conf", map[string]bool{})...)
	}
	all = append(all, l.configured...)
	for _, lib := range libFolders(main.Machine) {
		all = append(all, "/"+lib, "/usr/"+lib)
	}
	return all
}

// platform returns a machine's name in paths.
func platform(m elf.Machine) string {
	switch m {
	case elf.EM_AARCH64:
		return "aarch64"
	case elf.EM_PPC64:
		return "powerpc64le"
	case elf.EM_RISCV:
		return "riscv64"
	}
	return "x86_64"
}

// libFolders returns what $LIB stands for in the distributions.
func libFolders(m elf.Machine) []string {
	return []string{"lib/" + platform(m) + "-linux-gnu", "lib64", "lib"}
}

// expand replaces the loader's variables in a path.
func expand(path string, o *object) (paths []string) {
	if !strings.Contains(path, "$") {
		return []string{path}
	}
	libs := libFolders(o.Machine)
	if !strings.Contains(path, "LIB") {
		libs = libs[:1]
	}
	for _, lib := range libs {
		paths = append(paths, strings.NewReplacer(
			"$ORIGIN", o.origin, "${ORIGIN}", o.origin, "$LIB", lib, "${LIB}", lib, "$PLATFORM", platform(o.Machine), "${PLATFORM}", platform(o.Machine),
		).Replace(path))
	}
	return paths
}

// configuredFolders reads a file of ldconfig, from which it makes the loader's cache.
func configuredFolders(files fs.FS, name string, seen map[string]bool) (folders []string) {
	if seen[name] {
		return nil
	}
	seen[name] = true
	text, _ := fs.ReadFile(files, name) // many systems have none
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 || words[0] != "include" {
			folders = append(folders, words...)
			continue
		}
		for _, pattern := range words[1:] {
			if !strings.HasPrefix(pattern, "/") {
				pattern = filepath.Join(filepath.Dir(name), pattern)
			}
			included, _ := fs.Glob(files, pattern)
			for _, name := range included {
				folders = append(folders, configuredFolders(files, name, seen)...)
			}
		}
	}
	return folders
}

// windowsPaths returns a DLL's places: beside the program, then along PATH. Windows ignores the case of names.
func (l *Loader) windowsPaths(name string, main *object) (paths []string) {
	for _, folder := range append([]string{main.origin}, filepath.SplitList(l.Env("PATH"))...) {
		entries, _ := fs.ReadDir(l.FS(), folder)
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) {
				paths = append(paths, filepath.Join(folder, e.Name()))
			}
		}
	}
	return paths
}

package files

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// An identity is the same for all the links to a file.
type identity struct {
	device, inode uint64
	path          string // without links, where there are no inodes
}

func (r *reading) identify(name string, info fs.FileInfo) identity {
	id, ok := inode(info)
	if !ok {
		if id.path, _ = input.RealPath(r.files, name); id.path == "" {
			id.path = name
		}
	}
	return id
}

// isNew reports whether a file or folder is met for the first time.
func (r *reading) isNew(name string, info fs.FileInfo) bool {
	id := r.identify(name, info)
	seen := r.seen[id]
	r.seen[id] = true
	return !seen
}

// A walk lists the regular files below a folder, each once.
type walk struct {
	*reading
	root    string
	as      File // what all its files have in common
	above   map[identity]bool
	links   []string // they wait, so that a file goes by its own name if it can
	targets []target
}

// folder returns the files to read below a folder.
func (r *reading) folder(root string, as File) []target {
	w := &walk{reading: r, root: root, as: as}
	w.enter(root)
	for i := 0; i < len(w.links); i++ { // a link to a folder may add more
		w.follow(w.links[i])
	}
	return w.targets
}

func (w *walk) file(name string) File {
	f := w.as
	f.Name, f.Path = name, name
	if inside, err := filepath.Rel(w.root, name); err == nil && inside != "." && f.Origin == Inside {
		f.Path = filepath.ToSlash(inside)
	}
	return f
}

func (w *walk) fail(name string, err error) {
	f := w.file(name)
	f.Err = input.WithoutPath(err)
	w.targets = append(w.targets, target{File: f})
}

func (w *walk) enter(folder string) {
	entries, err := fs.ReadDir(w.files, folder)
	if err != nil {
		w.fail(folder, err)
	}
	for _, e := range entries {
		name := join(folder, e.Name())
		if e.Type()&fs.ModeSymlink != 0 {
			w.links = append(w.links, name)
		} else if info, err := e.Info(); err != nil {
			w.fail(name, err)
		} else {
			w.add(name, info)
		}
	}
	w.Tell("finding files: %d", len(w.targets))
}

// join does not clean the path, since ".." after a link is not the folder before it.
func join(folder, name string) string {
	if folder == "." {
		return name
	}
	isSeparator := func(r rune) bool { return r == '/' || r == filepath.Separator }
	return strings.TrimRightFunc(folder, isSeparator) + string(filepath.Separator) + name
}

// add ignores pipes, sockets and devices, which could keep a reader waiting.
func (w *walk) add(name string, info fs.FileInfo) {
	switch {
	case info.IsDir() && !isKernels(name) && w.isNew(name, info):
		w.enter(name)
	case info.Mode().IsRegular() && w.isNew(name, info):
		w.targets = append(w.targets, target{w.file(name), info.Size()})
	}
}

// follow adds what a link leads to, even outside the root: Spack, Nix and uv make environments of links.
func (w *walk) follow(link string) {
	info, err := fs.Stat(w.files, link)
	if err != nil { // it leads nowhere, or in a circle
		return
	}
	if real, err := input.RealPath(w.files, link); err != nil || isKernels(real) {
		return
	}
	if !info.IsDir() || !w.isAbove(link, info) {
		w.add(link, info)
	}
}

// isKernels reports whether a path is one through which Linux shows itself.
func isKernels(name string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	return strings.HasPrefix(name, "/") && (top == "proc" || top == "sys" || top == "dev" && !strings.HasPrefix(name, "/dev/shm/"))
}

// isAbove reports whether a folder holds the root. A link to it is a loop, and would bring in the root's neighbours.
func (w *walk) isAbove(name string, info fs.FileInfo) bool {
	const maxLevels = 100
	if w.above == nil {
		w.above = map[identity]bool{}
		folder, _ := input.RealPath(w.files, w.root)
		for range maxLevels {
			folder = filepath.Join(folder, "..")
			parent, err := fs.Stat(w.files, folder)
			if err != nil || w.above[w.identify(folder, parent)] {
				break
			}
			w.above[w.identify(folder, parent)] = true
		}
	}
	return w.above[w.identify(name, info)]
}

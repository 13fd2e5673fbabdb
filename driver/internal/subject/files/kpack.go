package files

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
)

// kpackPatterns returns the archives that the runtime would try for a split library, as patterns from a folder.
func (r *reading) kpackPatterns(library File, folder string) (patterns []string) {
	var paths []string
	for _, p := range library.Kpack.Paths {
		if !filepath.IsAbs(p) {
			p = filepath.Join(folder, p)
		}
		paths = append(paths, p)
	}
	if only := r.Env("ROCM_KPACK_PATH"); library.onDisk && only != "" {
		paths = filepath.SplitList(only)
	} else if library.onDisk {
		paths = append(filepath.SplitList(r.Env("ROCM_KPACK_PATH_PREFIX")), paths...)
	}
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "@GFXARCH@", "*")
	for _, p := range paths {
		patterns = append(patterns, literal.Replace(filepath.ToSlash(p)))
	}
	return patterns
}

// joinKpacks moves the images of .kpack files to the libraries that they were taken from.
// With keepRest, an archive stays in the answer for the images of libraries that are absent.
func (r *reading) joinKpacks(keepRest bool) {
	if !slices.ContainsFunc(r.Files, func(f File) bool { return f.Kpack != nil }) {
		return
	}
	onDisk := r.readKpacks()
	var archives []File
	for _, f := range r.Files {
		if f.IsKpack {
			archives = append(archives, f)
		}
	}
	taken := map[*binary.File]map[string]bool{} // the libraries' names in each archive
	for _, library := range r.Files {
		if library.Kpack == nil {
			continue
		}
		before := len(library.Images)
		for _, archive := range r.kpacksOf(library, archives, onDisk[library.File]) {
			if taken[archive.File] == nil {
				taken[archive.File] = map[string]bool{}
			}
			taken[archive.File][library.Kpack.Name] = true
			library.Images = append(library.Images, imagesFor(library.Kpack.Name, archive)...)
		}
		if len(library.Images) == before {
			library.Unread = append(library.Unread, "its GPU code is in .kpack files, and none with that code was found at "+
				strings.Join(library.Kpack.Paths, " or ")+"; give the package or folder that has them too")
		}
	}
	r.Files = slices.DeleteFunc(r.Files, func(f File) bool {
		if taken[f.File] == nil || f.Origin == Named && keepRest {
			return false
		}
		f.Images = slices.DeleteFunc(f.Images, func(i binary.Image) bool { return taken[f.File][libraryOf(i)] })
		return f.Err == nil && (len(f.Images) == 0 || !keepRest || f.Origin == Needed)
	})
}

// readKpacks reads the archives of the libraries on the disk, and returns those that each library has.
func (r *reading) readKpacks() map[*binary.File][]identity {
	var targets []target
	archives := map[*binary.File][]identity{}
	for _, f := range r.Files {
		if f.Kpack == nil || !f.onDisk {
			continue
		}
		for _, folder := range r.realFolders(f.Name) {
			for _, pattern := range r.kpackPatterns(f, folder) {
				names, _ := fs.Glob(r.files, pattern)
				for _, name := range names {
					archives[f.File] = append(archives[f.File], r.identityOf(name))
					targets = append(targets, r.beside(name, f)...)
				}
			}
		}
	}
	r.read(targets)
	return archives
}

func (r *reading) identityOf(name string) identity {
	info, err := fs.Stat(r.files, name)
	if err != nil {
		return identity{path: name}
	}
	return r.identify(name, info)
}

// kpacksOf returns the archives of a library.
func (r *reading) kpacksOf(library File, archives []File, onDisk []identity) (found []File) {
	matches := func(folder, name string) bool {
		return slices.ContainsFunc(r.kpackPatterns(library, folder), func(pattern string) bool {
			ok, _ := path.Match(pattern, path.Clean(filepath.ToSlash(name)))
			return ok
		})
	}
	var others []File // ROCm's wheels keep each arch in a package of its own, and install them into one folder
	for _, a := range archives {
		switch {
		case a.onDisk != library.onDisk:
		case a.onDisk && slices.Contains(onDisk, r.identityOf(a.Name)), !a.onDisk && matches(filepath.Dir(library.Name), a.Name):
			found = append(found, a)
		case !a.onDisk && matches(path.Dir(library.inner), a.inner):
			others = append(others, a)
		}
	}
	if found == nil {
		return others
	}
	return found
}

func libraryOf(i binary.Image) string {
	if at := strings.LastIndexByte(i.Source, '#'); at >= 0 {
		return i.Source[:at]
	}
	return i.Source
}

func imagesFor(library string, archive File) (images []binary.Image) {
	for _, i := range archive.Images {
		if libraryOf(i) == library {
			i.Source = "kpack bundle " + strings.TrimPrefix(i.Source[len(library):], "#")
			images = append(images, i)
		}
	}
	return images
}

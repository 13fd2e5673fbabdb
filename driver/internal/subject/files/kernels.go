package files

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Some libraries keep their kernels in a file for each arch, and load only those of the GPU.

// tensileLibraries keep them in NAME/library or NAME/VERSION/library beside the library.
var tensileLibraries = [...]string{"rocblas", "hipblaslt", "hipsparselt"}

const eachArch = "the files for each arch"

var archInName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`gfx(?:[0-9]+(?:-[0-9]+)?-generic|[0-9]{2,3}[0-9a-f])(?:[-_:](?:xnack|sramecc)[+-])*|(?:sm|compute)_?[0-9]{2,3}[af]?`)
})

// kernelLibraryOf returns which of tensileLibraries a file is, or "". A wheel may add a hash to its name.
func kernelLibraryOf(name string) string {
	name = filepath.Base(name)
	if stem := strings.TrimPrefix(name, "lib"); isSharedLibrary(name) || path.Ext(name) == ".dll" {
		if stem = stem[:max(0, strings.IndexAny(stem, ".-"))]; slices.Contains(tensileLibraries[:], stem) {
			return stem
		}
	}
	return ""
}

// kernelFolderOf returns the folder of kernels that a file is in, or "".
func kernelFolderOf(name string) string {
	folder, _ := cutKernelFolder(name)
	return folder
}

func cutKernelFolder(name string) (folder, library string) {
	const marker = "/library/"
	end := strings.LastIndex(filepath.ToSlash(name), marker)
	if end < 0 {
		return "", ""
	}
	for _, above := range []string{name[:end], filepath.Dir(name[:end])} {
		if library = filepath.Base(above); slices.Contains(tensileLibraries[:], library) {
			return name[:end+len(marker)-1], library
		}
	}
	return "", ""
}

// readKernelFolders reads the kernels of the libraries on the disk, where no named folder has held them.
func (r *reading) readKernelFolders() {
	var targets []target
	for _, f := range r.Files {
		library := kernelLibraryOf(f.Name)
		if library == "" || !f.onDisk {
			continue
		}
		for _, folder := range r.realFolders(f.Name) {
			places := []string{filepath.Join(folder, library, "library")}
			versions, _ := fs.ReadDir(r.files, filepath.Join(folder, library))
			for _, version := range versions {
				places = append(places, filepath.Join(folder, library, version.Name(), "library"))
			}
			for _, place := range places {
				targets = append(targets, r.beside(place, f)...)
			}
		}
	}
	r.read(targets)
}

// joinKernelFolders makes each folder of kernels one file with one container.
// A library without such a folder is not known to run anywhere.
func (r *reading) joinKernelFolders() {
	var all []File
	folders, served := map[string]*kernelFolder{}, map[string]bool{}
	for _, f := range r.Files {
		name, library := cutKernelFolder(f.Name)
		if name == "" || f.Err != nil || f.Origin == Named {
			all = append(all, f)
			continue
		}
		if folders[name] == nil {
			folders[name] = &kernelFolder{File: new(binary.File), library: library}
			whole := f
			whole.Name, whole.Path = name, f.Path[:max(0, len(f.Path)-len(f.Name[len(name):]))]
			whole.File, whole.kind = folders[name].File, binary.Host
			all = append(all, whole)
		}
		if !folders[name].add(f, f.Name[len(name):]) {
			r.Plain++
		}
	}
	for _, folder := range folders {
		folder.finish()
		served[folder.library] = served[folder.library] || len(folder.Images) > 0
	}
	r.Files = slices.DeleteFunc(all, func(f File) bool { return folders[f.Name] != nil && len(f.Images) == 0 })
	for _, f := range r.Files {
		if library := kernelLibraryOf(f.Name); library != "" && f.Err == nil && !served[library] {
			f.Unread = append(f.Unread, "it loads kernels from "+library+"/library beside it, and none were found; give the package or folder that has them too")
		}
	}
}

type kernelFolder struct {
	*binary.File
	library string
	indexes []binary.Image // the files that describe the kernels of an arch
	helpers []binary.Image // of the files whose names have no arch
}

// add adds a file of the folder, and reports whether it is for any arch. The library goes by names, so they win over contents.
func (k *kernelFolder) add(f File, name string) bool {
	id, ok := archOf(name)
	if !ok {
		k.helpers = append(k.helpers, f.Images...)
		return len(f.Images) > 0
	}
	size := uint64(max(0, f.size))
	image := binary.Image{Image: planner.Image{Kind: planner.Code, Target: options.DeviceFor(id), Source: eachArch}, Bytes: size, Stored: size}
	if len(f.Images) == 1 {
		image.Bytes, image.Stored = f.Images[0].Bytes, max(size, f.Images[0].Stored)
	}
	if len(f.Images) > 0 || path.Ext(name) == ".co" || path.Ext(name) == ".hsaco" {
		k.Images = append(k.Images, image)
	} else {
		k.indexes = append(k.indexes, image)
	}
	return true
}

// archOf returns the last arch in a path, as in "Kernels.so-000-gfx90a-xnack+.hsaco".
func archOf(name string) (gpu.ID, bool) {
	archs := archInName().FindAllString(name, -1)
	if len(archs) == 0 {
		return gpu.ID{}, false
	}
	features := strings.NewReplacer("-xnack", ":xnack", "_xnack", ":xnack", "-sramecc", ":sramecc", "_sramecc", ":sramecc")
	id, err := gpu.ParseID(features.Replace(archs[len(archs)-1]))
	return id, err == nil
}

// finish counts the bytes of the indexes with the kernels of their arch, since they are dropped together.
func (k *kernelFolder) finish() {
	places := map[*gpu.Processor]int{}
	for n, i := range slices.Backward(k.Images) {
		places[i.Target.ID.Processor] = n
	}
	for _, index := range k.indexes {
		if n, ok := places[index.Target.ID.Processor]; ok {
			k.Images[n].Bytes += index.Bytes
			k.Images[n].Stored += index.Stored
		} else {
			places[index.Target.ID.Processor] = len(k.Images)
			k.Images = append(k.Images, index)
		}
	}
	// hipBLASLt has a helper for many archs. It does not serve a GPU that has no kernels here.
	for _, i := range k.helpers {
		p := i.Target.ID.Processor
		if _, ok := places[p]; ok || len(places) == 0 || !slices.Contains(gpu.All(), p) {
			i.Source = eachArch
			k.Images = append(k.Images, i)
		}
	}
}

// joinAlternatives makes one file of the GPU binaries whose paths differ only in
// an arch, such as gfx942/k.co and gfx950/k.co. A GPU needs just one of them.
func (r *reading) joinAlternatives() {
	var all []File
	places := map[string]int{}
	for _, f := range r.Files {
		isOneSet := len(f.Images) > 0 && (f.IsKpack || f.Images[0].Source == f.Images[len(f.Images)-1].Source)
		if f.kind != binary.Bare || f.Origin != Inside || f.Err != nil || len(f.Unread) > 0 || !isOneSet {
			all = append(all, f)
			continue
		}
		pattern := archInName().ReplaceAllString(f.Path, "*")
		name := f.Name[:max(0, len(f.Name)-len(f.Path))] + pattern
		n, ok := places[name]
		if !ok {
			places[name], all = len(all), append(all, f)
			continue
		}
		first := &all[n]
		first.Name, first.Path = name, pattern
		for _, i := range f.Images {
			if !f.IsKpack {
				i.Source = first.Images[0].Source
			}
			first.Images = append(first.Images, i)
		}
	}
	r.Files = all
}

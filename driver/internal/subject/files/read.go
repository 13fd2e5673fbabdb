package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/cores"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/owner"
	"github.com/offdrv/offdrv/driver/internal/subject/pack"
)

// A reading is one pass over a set.
type reading struct {
	*Set
	files           fs.FS
	pool            cores.Pool
	seen            map[identity]bool
	count, inflated atomic.Int64 // the files and bytes so far, for progress
	largeStreams    chan struct{}
	Contents
}

// A target is a file to read. If it has an Err already, it is only reported.
type target struct {
	File
	size int64 // -1 for a pipe
}

// named returns the files that a name stands for.
func (r *reading) named(name string) []target {
	t := target{File{Name: name, Path: name}, -1}
	if name == "-" || r.Pipe != nil && name == r.Pipe.Name {
		return []target{t}
	}
	info, err := fs.Stat(r.files, name)
	switch {
	case err != nil:
		t.Err = input.WithoutPath(err)
	case info.Mode()&fs.ModeNamedPipe != 0:
	case !r.isNew(name, info):
		return nil
	case info.IsDir():
		return r.folder(name, File{Origin: Inside})
	default:
		t.size = info.Size()
	}
	return []target{t}
}

// read reads files on all cores, and adds them to the contents in their order.
func (r *reading) read(targets []target) {
	results := make([]Contents, len(targets))
	r.pool.Each(len(targets), func(i int) { results[i] = r.readOne(targets[i]) })
	for _, result := range results {
		r.Files, r.Plain = append(r.Files, result.Files...), r.Plain+result.Plain
	}
}

func (r *reading) readOne(t target) Contents {
	f := t.File
	if f.Err != nil {
		return failed(f, f.Err)
	}
	if t.size == 0 && f.Origin != Named && !pack.MustBe(f.Name) {
		return Contents{Plain: 1}
	}
	content, closer, err := r.open(&f, t.size < 0)
	if err != nil {
		return failed(f, err)
	}
	defer closer.Close()
	if pack.Matches(content) {
		return r.unpack(f, content)
	}
	f.onDisk = content.At != nil
	if r.examine(&f, content) {
		return Contents{Files: []File{f}}
	}
	return Contents{Plain: 1}
}

func failed(f File, err error) Contents {
	f.File, f.Err = new(binary.File), err
	return Contents{Files: []File{f}}
}

func (r *reading) open(f *File, isPipe bool) (*pack.File, io.Closer, error) {
	if !isPipe {
		opened, err := input.OpenRegular(r.files, f.Name)
		if err != nil {
			return nil, nil, err
		}
		return pack.Of(f.Name, opened, opened.Size()), opened, nil
	}
	pipe := r.Pipe
	if pipe == nil || pipe.Name != f.Name {
		var err error
		if pipe, err = input.Look(f.Name, r.Config); err != nil {
			return nil, nil, cmp.Or(errors.Unwrap(err), err)
		}
	}
	f.Name, f.Path = pipe.Name, pipe.Name
	stream, err := pipe.Open()
	if err != nil {
		return nil, nil, err
	}
	return pack.OfPipe(stream), stream, nil
}

// examine reads a file that is no package, and reports whether it belongs in the answer.
func (r *reading) examine(f *File, content *pack.File) bool {
	r.count.Add(1)
	r.showProgress()
	f.File, f.kind, f.size = new(binary.File), binary.KindOf(content.Head), content.Size
	isBuilt := f.kind == binary.Host || f.kind == binary.Bare || f.kind == binary.Intermediate && isObject(f.Name)
	if f.kind == binary.NotBuilt {
		f.Err = pack.Unreadable(f.Name, content.Head)
	}
	switch {
	case f.Err != nil:
	case !isBuilt && f.Origin == Named && len(r.Names) > 1 && isSharedLibrary(f.Name):
		return false // a linker script that a pattern such as *.so has caught
	case !isBuilt && f.Origin != Named:
	case f.kind == binary.NotBuilt && content.At == nil: // it may have no end
		f.Err = binary.ErrUnknownFormat
		return true
	case content.At == nil:
		f.File, f.Err = r.readStream(content)
	case f.onDisk: // a thin archive needs its folder
		f.File, f.Err = binary.Open(r.files, f.Name)
	default:
		f.File, f.Err = binary.Read(content.At, content.Size)
	}
	f.Err = cmp.Or(content.Finish(isBuilt), f.Err) // a package's damage explains a member's
	if f.Origin != Named && !f.Hidden && len(f.Images) == 0 {
		// An environment is full of static libraries, debug files and programs for other systems, and no GPU needs those.
		f.Unread = nil
	}
	return f.isListed() || f.Kpack != nil || kernelFolderOf(f.Name) != "" || isBuilt && kernelLibraryOf(f.Name) != ""
}

func (f File) isListed() bool {
	return f.Origin == Named || f.Err != nil || len(f.Images)+len(f.Consumed)+len(f.Unread) > 0
}

// maxLargeStreams keeps the memory the same on a machine with very many cores. Each takes up to 40 MiB.
const maxLargeStreams = 6

func (r *reading) readStream(content *pack.File) (*binary.File, error) {
	const small = 1 << 20
	if content.Size < 0 || content.Size > small {
		r.largeStreams <- struct{}{}
		defer func() { <-r.largeStreams }()
	}
	return binary.ReadStream(content, content.Size, content.Again)
}

func (r *reading) showProgress() {
	if r.Progress == nil {
		return
	}
	done := "read " + label.Count(int(r.count.Load()), "file")
	if n := r.inflated.Load(); n > 0 {
		done += ", and inflated " + label.Bytes(uint64(n))
	}
	r.Progress(done)
}

func isObject(name string) bool { return path.Ext(name) == ".o" || path.Ext(name) == ".obj" }

func isSharedLibrary(name string) bool {
	return path.Ext(name) == ".so" || strings.Contains(path.Base(name), ".so.")
}

// members gathers what a package holds, from several goroutines.
type members struct {
	*reading
	pkg     File
	records owner.Records

	lock  sync.Mutex
	found map[string]File // by the path in the package; a later member replaces an earlier one, as in unpacking
	plain int
}

func (r *reading) unpack(pkg File, content *pack.File) Contents {
	m := &members{reading: r, pkg: pkg, found: map[string]File{}}
	if err := pack.Walk(content, pkg.Origin == Named, r.pool, m); err != nil {
		return failed(pkg, err)
	}
	all := Contents{Plain: m.plain}
	for inner, f := range m.found {
		f.Owner = m.records.Of(inner, f.pkg)
		all.Files = append(all.Files, f)
	}
	slices.SortFunc(all.Files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (m *members) member(inner string) File {
	if inner == "" { // the package itself, or the one file that was compressed
		return m.pkg
	}
	f := File{Name: m.pkg.Name + "/" + inner, Path: inner, Origin: Inside}
	if m.pkg.Origin != Named {
		f.Path = m.pkg.Path + "/" + inner
	}
	return f
}

func (m *members) File(content *pack.File) {
	f := m.member(content.Path)
	f.pkg, f.inner = content.Package, strings.TrimPrefix(content.Path[len(content.Package):], "/")
	if owner.MayBeRecord(content.Path) && binary.KindOf(content.Head) == binary.NotBuilt {
		m.records.Add(content)
	}
	belongs := m.examine(&f, content)
	m.lock.Lock()
	defer m.lock.Unlock()
	if belongs {
		m.found[content.Path] = f
	} else {
		m.plain++
	}
}

func (m *members) Inflated(bytes int) {
	const step = 4 << 20
	if total := m.inflated.Add(int64(bytes)); total%step < int64(bytes) {
		m.showProgress()
	}
}

func (m *members) Damage(inner string, err error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.found[inner] = failed(m.member(inner), err).Files[0]
}

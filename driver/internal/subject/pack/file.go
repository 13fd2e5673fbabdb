package pack

import (
	"bufio"
	"io"
	"path"
	"sync"
)

// headSize is how much of a file tells its format. PTX can start with long comments.
const headSize = 4096

// A File is a package, or a member of one. It is either a range that can be read
// by offset, or a stream.
type File struct {
	// Path is its place in the outermost package, and "" for that package itself.
	Path string
	// Package is the Path of the package that holds it.
	Package string
	Size    int64  // -1 if only reading it to its end can tell
	Head    []byte // its first bytes

	// At reads it by offset. It is nil for a stream.
	At io.ReaderAt
	// Again returns the content from its start once more, and ends what it returned before. It is nil within a pipe.
	Again func() (io.Reader, error)

	name     string  // the last part of its name, even for the outermost package
	inside   string  // what the paths of its members start with
	depth    int     // the packages and compressions around it
	format   *format // nil if it is no package
	content  io.Reader
	buffer   *bufio.Reader
	err      error // the first that reading met
	reported bool  // Finish has returned it
	// mustFinish says that it is read to its end even if nothing needs it, to find damage.
	mustFinish bool
}

// Of returns a file of a disk. Its name only decides how closely it is checked for damage.
func Of(name string, data io.ReaderAt, size int64) *File {
	f := rangeOf(io.NewSectionReader(data, 0, size))
	f.name = path.Base(name)
	return f.start()
}

// OfPipe returns a file that can be read only once.
func OfPipe(r io.Reader) *File { return (&File{Size: -1, content: r}).start() }

func rangeOf(data *io.SectionReader) *File {
	again := func() (io.Reader, error) { return io.NewSectionReader(data, 0, data.Size()), nil }
	return &File{Size: data.Size(), At: data, Again: again, content: data}
}

// start reads the first bytes. An error among them shows again at the next Read, or in Finish.
func (f *File) start() *File {
	f.buffer = bufio.NewReaderSize(readerFunc(f.readContent), int(min(uint64(f.Size), headSize)))
	head, _ := f.buffer.Peek(f.buffer.Size())
	f.Head = append([]byte(nil), head...)
	f.format = formatOf(f)
	return f
}

func (f *File) readContent(p []byte) (n int, err error) {
	if f.err == nil {
		n, f.err = f.content.Read(p)
	}
	return n, f.err
}

// Read reads the content from its start, Head included.
func (f *File) Read(p []byte) (int, error) { return f.buffer.Read(p) }

var scratch = sync.Pool{New: func() any { return new([128 << 10]byte) }}

// Finish reads the rest of a member, so that its length and checksum are
// checked, and returns its damage. If the member is not needed and its package
// is not known to hold programs, as with a zip file of data, it reads nothing.
func (f *File) Finish(needed bool) error {
	if !f.mustFinish && (!needed || f.At != nil) {
		return nil
	}
	buffer := scratch.Get().(*[128 << 10]byte)
	defer scratch.Put(buffer)
	for f.err == nil {
		f.readContent(buffer[:])
	}
	if f.err == io.EOF {
		return nil
	}
	f.reported = true
	return damage(f.err)
}

// member makes a file a member of a package. No name can lead out of the package.
func (f *File) member(m *File, name string) *File {
	m.Path = path.Join(f.inside, path.Clean("/" + name)[1:])
	m.Package, m.name, m.inside, m.depth = f.inside, path.Base(name), m.Path, f.depth+1
	return m
}

type readerFunc func([]byte) (int, error)

func (r readerFunc) Read(p []byte) (int, error) { return r(p) }

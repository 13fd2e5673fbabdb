package pack

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/bzip2"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

const (
	zipMemberMagic = "PK\x03\x04"
	zipEndMagic    = "PK\x05\x06"
)

// The methods of compression that archive/zip does not name, and its flag for encryption.
const (
	zipBzip2     = 12
	zipZstd      = zstd.ZipMethodWinZip
	zipEncrypted = 1
)

// zip visits the members of a zip file by its directory, on all cores.
func (w *walker) zip(pkg *File, strict bool) (damaged bool, err error) {
	directory, err := zip.NewReader(pkg.At, pkg.Size)
	if err != nil && err != zip.ErrInsecurePath {
		return w.salvage(pkg, strict, err)
	}
	w.addMembers(len(directory.File))
	for _, method := range []uint16{zip.Deflate, zipBzip2, zipZstd} {
		directory.RegisterDecompressor(method, zipDecompressor(method))
	}
	members := zipMembers(directory)
	if strict {
		var total uint64
		for _, z := range members {
			w.expect(z.UncompressedSize64) // before the sum could overflow
			total += z.UncompressedSize64
		}
		w.expect(total)
	}
	var anyDamage atomic.Bool
	w.pool.Each(len(members), func(i int) {
		if w.err() == nil && w.zipMember(pkg, members[i], strict) {
			anyDamage.Store(true)
		}
	})
	return anyDamage.Load(), nil
}

// salvage reads a zip file from its start, since a cut one has lost the directory at its end.
func (w *walker) salvage(pkg *File, strict bool, cause error) (damaged bool, err error) {
	if damaged, err = w.sequence(pkg, pkg.format, strict); !damaged && err == nil {
		err = fmt.Errorf("its directory of members is damaged: %w", cause)
	}
	return damaged, err
}

// zipMembers returns the regular files, the largest first so that the cores finish together.
// Of two with one name, unpacking would leave the later.
func zipMembers(directory *zip.Reader) (members []*zip.File) {
	seen := make(map[string]bool, len(directory.File))
	for _, z := range slices.Backward(directory.File) {
		if name := path.Clean("/" + z.Name); z.Mode().IsRegular() && !seen[name] {
			seen[name], members = true, append(members, z)
		}
	}
	slices.SortStableFunc(members, func(a, b *zip.File) int { return cmp.Compare(b.CompressedSize64, a.CompressedSize64) })
	return members
}

func (w *walker) zipMember(pkg *File, z *zip.File, strict bool) (damaged bool) {
	var opened []io.Closer
	defer func() {
		for _, c := range opened {
			c.Close()
		}
	}()
	open := func() (io.Reader, error) {
		if z.Flags&zipEncrypted != 0 {
			return nil, errEncrypted
		}
		r, err := z.Open()
		if err != nil {
			return nil, err
		}
		opened = append(opened, r)
		return w.inflating(r), nil
	}
	m := zipMemberOf(pkg, &File{Size: int64(min(z.UncompressedSize64, 1<<62)), Again: open, mustFinish: strict}, z.Name)
	var err error
	if m.content, err = open(); err != nil {
		if strict {
			w.visitor.Damage(m.Path, fmt.Errorf("it cannot be opened: %w", err))
		}
		return strict
	}
	return w.visit(m, false)
}

const errEncrypted = refusal("it is encrypted")

// zipMemberOf places a member. The two tar files of a .conda are only wrapping, so their names are in no member's path.
func zipMemberOf(pkg, m *File, name string) *File {
	pkg.member(m, name)
	if (strings.HasPrefix(name, "pkg-") || strings.HasPrefix(name, "info-")) && strings.HasSuffix(name, ".tar.zst") && name == m.name {
		m.inside = pkg.inside
	}
	return m
}

// zipDecompressor returns nil for a method that offdrv does not know.
func zipDecompressor(method uint16) zip.Decompressor {
	switch method {
	case zip.Store:
		return io.NopCloser
	case zip.Deflate:
		return newInflater
	case zipBzip2:
		return func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) }
	case zipZstd:
		return zstd.ZipDecompressor()
	}
	return nil
}

// An inflater is reused, since a wheel has thousands of small members.
type inflater struct {
	io.ReadCloser
	buffer *bufio.Reader
}

var inflaters = sync.Pool{New: func() any { return &inflater{flate.NewReader(nil), buffered(nil)} }}

// newInflater reads no further than the end of the data, if r is a [bufio.Reader].
func newInflater(r io.Reader) io.ReadCloser {
	i := inflaters.Get().(*inflater)
	if _, ok := r.(*bufio.Reader); !ok {
		i.buffer.Reset(r)
		r = i.buffer
	}
	i.ReadCloser.(flate.Resetter).Reset(r, nil) // it cannot fail
	return i
}

func (i *inflater) Close() error {
	inflaters.Put(i)
	return nil
}

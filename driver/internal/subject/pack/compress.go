package pack

import (
	"bufio"
	"compress/bzip2"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// A compressed file is a package of one member, which has the file's own path.
type compressed struct {
	only    *File
	release func()
}

func (c *compressed) next() (*File, error) {
	only := c.only
	if c.only = nil; only == nil {
		return nil, io.EOF
	}
	return only, nil
}

func (c *compressed) close() { c.release() }

func contentOf(pkg *File, inflated io.Reader, b *budget) *compressed {
	only := &File{Path: pkg.Path, Package: pkg.Package, Size: -1, inside: pkg.inside, depth: pkg.depth + 1, content: b.inflating(inflated)}
	return &compressed{only, func() {}}
}

func buffered(r io.Reader) *bufio.Reader { return bufio.NewReaderSize(r, 64<<10) }

func openGzip(pkg *File, content io.Reader, b *budget) (archive, error) {
	r, err := gzip.NewReader(buffered(content))
	if err != nil {
		return nil, err
	}
	// The gzip program also ignores what follows the last stream, such as a tape's padding.
	return contentOf(pkg, readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if err == gzip.ErrHeader {
			err = io.EOF
		}
		return n, err
	}), b), nil
}

func openBzip2(pkg *File, content io.Reader, b *budget) (archive, error) {
	return contentOf(pkg, bzip2.NewReader(buffered(content)), b), nil
}

func openXZ(pkg *File, content io.Reader, b *budget) (archive, error) {
	r, err := xz.NewReader(content, maxWindow)
	return contentOf(pkg, readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if err == xz.ErrBuf {
			err = io.ErrUnexpectedEOF
		}
		return n, err
	}), b), err
}

func openZstd(pkg *File, content io.Reader, b *budget) (archive, error) {
	r, err := zstd.NewReader(buffered(content), zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
	if err != nil {
		return nil, err
	}
	c := contentOf(pkg, r, b)
	c.release = r.Close
	return c, nil
}

package pack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"strings"
)

// A zipStream reads a zip file by the header before each member. It is for one
// that is cut, in a pipe or inside compressed data: archive/zip needs the directory at the end.
type zipStream struct {
	pkg     *File
	budget  *budget
	input   *bufio.Reader
	current *zipContent
}

// A zipHeader is the fixed part of a "local file header" in PKWARE's APPNOTE, after the magic.
type zipHeader struct {
	Version, Flags, Method, Time, Date uint16
	CRC, Stored, Size                  uint32
	NameLength, ExtraLength            uint16
}

const (
	zipDirectoryMagic  = "PK\x01\x02"
	zipDescriptorMagic = "PK\x07\x08"
	// zipHasDescriptor says that the checksum and sizes follow the content.
	zipHasDescriptor = 8
)

func openZipStream(pkg *File, content io.Reader, b *budget) (archive, error) {
	return &zipStream{pkg: pkg, budget: b, input: buffered(content)}, nil
}

func (z *zipStream) close() {
	if z.current != nil {
		z.current.Close()
		z.current = nil
	}
}

func (z *zipStream) next() (*File, error) {
	for z.budget.err() == nil {
		if z.current != nil {
			if _, err := io.Copy(io.Discard, z.budget.inflating(z.current)); err != nil {
				return nil, err
			}
			z.close()
		}
		magic, err := z.take(len(zipMemberMagic))
		switch {
		case err != nil:
			return nil, err
		case string(magic) == zipEndMagic:
			return nil, io.EOF
		case string(magic) == zipDirectoryMagic:
			return nil, z.findEnd()
		case string(magic) != zipMemberMagic:
			return nil, errors.New("a member's header should start here")
		}
		name, size, err := z.header()
		if err != nil {
			return nil, err
		}
		if !strings.HasSuffix(name, "/") {
			return zipMemberOf(z.pkg, &File{Size: size, content: z.budget.inflating(z.current)}, name), nil
		}
		z.budget.addMembers(1)
	}
	return nil, z.budget.err()
}

func (z *zipStream) take(n int) ([]byte, error) {
	data := make([]byte, n)
	_, err := io.ReadFull(&exact{z.input, int64(n)}, data)
	return data, err
}

// findEnd reads the directory, and returns [io.EOF] if the record that ends a zip file follows.
func (z *zipStream) findEnd() error {
	const restOfRecord = 21
	for {
		if _, err := z.input.ReadSlice(zipEndMagic[0]); err == io.EOF {
			return io.ErrUnexpectedEOF
		} else if err != nil && err != bufio.ErrBufferFull {
			return err
		}
		if rest, _ := z.input.Peek(restOfRecord); len(rest) == restOfRecord && bytes.HasPrefix(rest, []byte(zipEndMagic[1:])) {
			return io.EOF
		}
	}
}

// header starts the next member, and returns its name and its size or -1.
func (z *zipStream) header() (name string, size int64, err error) {
	var h zipHeader
	if err := binary.Read(&exact{z.input, int64(binary.Size(h))}, binary.LittleEndian, &h); err != nil {
		return "", 0, err
	}
	text, err := z.take(int(h.NameLength) + int(h.ExtraLength))
	if err != nil {
		return "", 0, err
	}
	name = string(text[:h.NameLength])
	size, stored, isWide := zipSizes(h, text[h.NameLength:])
	decompress := zipDecompressor(h.Method)
	c := &zipContent{zip: z, crc: h.CRC, size: size, isWide: isWide, hasDescriptor: h.Flags&zipHasDescriptor != 0}
	switch {
	case h.Flags&zipEncrypted != 0:
		return "", 0, refusal("its member '" + name + "' is encrypted")
	case decompress == nil:
		return "", 0, refusal("its member '" + name + "' is compressed in a way that offdrv does not know")
	case !c.hasDescriptor:
		c.stored = &exact{z.input, stored}
		c.ReadCloser = decompress(c.stored)
	case h.Method == zip.Deflate:
		c.ReadCloser, size = decompress(z.input), -1
	default:
		c.ReadCloser, size = decompress(z.untilDescriptor()), -1
	}
	z.current = c
	return name, size, nil
}

// zipSizes returns the sizes of a header, which an extra field holds if they take 64 bits.
func zipSizes(h zipHeader, extra []byte) (size, stored int64, isWide bool) {
	const zip64 = 1
	le := binary.LittleEndian
	size, stored = int64(h.Size), int64(h.Stored)
	for len(extra) >= 4 {
		length := min(int(le.Uint16(extra[2:])), len(extra)-4)
		if le.Uint16(extra) == zip64 && length >= 16 {
			if h.Size == math.MaxUint32 || h.Stored == math.MaxUint32 {
				size, stored = int64(min(le.Uint64(extra[4:]), 1<<62)), int64(min(le.Uint64(extra[12:]), 1<<62))
			}
			return size, stored, true
		}
		extra = extra[4+length:]
	}
	return size, stored, false
}

// untilDescriptor reads content that does not show its own end. It stops at a descriptor that states the length so far.
func (z *zipStream) untilDescriptor() io.Reader {
	const upToLength = 12 // the magic, the checksum and the length's low half
	var length uint32
	return readerFunc(func(p []byte) (int, error) {
		if _, err := z.input.Peek(upToLength); err == io.EOF {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
		data, _ := z.input.Peek(min(z.input.Buffered(), len(p)+upToLength))
		n := bytes.Index(data, []byte(zipDescriptorMagic))
		if n == 0 && binary.LittleEndian.Uint32(data[8:]) == length {
			return 0, io.EOF
		} else if n < 0 {
			n = len(data) - len(zipDescriptorMagic)
		}
		n, err := z.input.Read(p[:min(max(n, 1), len(p))])
		length += uint32(n)
		return n, err
	})
}

// A zipContent checks a member's size and checksum at its end.
type zipContent struct {
	io.ReadCloser
	zip                   *zipStream
	stored                *exact // nil if a descriptor follows
	hasDescriptor, isWide bool
	crc, sum              uint32 // stated and found
	size, count           int64  // stated and found
	err                   error
}

func (c *zipContent) Read(p []byte) (n int, _ error) {
	if c.err == nil {
		n, c.err = c.ReadCloser.Read(p)
		c.sum, c.count = crc32.Update(c.sum, crc32.IEEETable, p[:n]), c.count+int64(n)
		if c.err == io.EOF {
			c.err = c.check()
		}
	}
	return n, c.err
}

func (c *zipContent) check() (err error) {
	if c.hasDescriptor {
		err = c.readDescriptor()
	} else if _, err = io.Copy(io.Discard, c.stored); err == nil && c.count != c.size {
		err = zip.ErrFormat
	}
	switch {
	case err != nil:
		return err
	case c.sum != c.crc:
		return zip.ErrChecksum
	}
	return io.EOF
}

func (c *zipContent) readDescriptor() error {
	if magic, _ := c.zip.input.Peek(len(zipDescriptorMagic)); string(magic) == zipDescriptorMagic {
		c.zip.input.Discard(len(magic)) // it is optional
	}
	length := 12
	if c.isWide || c.count >= math.MaxUint32 {
		length = 20
	}
	descriptor, err := c.zip.take(length)
	c.crc = binary.LittleEndian.Uint32(descriptor)
	return err
}

package binary

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// A region is a range of a file or of inflated data. Every count, offset and
// size that a file gives is checked by being taken from the region that holds it.
type region struct {
	data        io.ReaderAt
	start, size uint64
	work        *meter
}

// damaged is the error of a structure at an offset in the region.
func (g region) damaged(offset uint64, format string, args ...any) error {
	return fmt.Errorf("it is cut off or damaged at byte %d: %s", g.start+min(offset, g.size), fmt.Sprintf(format, args...))
}

// part returns the region of a structure, which what names in the error.
func (g region) part(offset, size uint64, what string) (region, error) {
	if offset > g.size || size > g.size-offset {
		return region{}, g.damaged(offset, "%s needs %d bytes, and %d are left", what, size, g.size-min(offset, g.size))
	}
	g.start, g.size = g.start+offset, size
	return g, nil
}

// from returns what follows an offset, which may be nothing.
func (g region) from(offset uint64) region {
	offset = min(offset, g.size)
	g.start, g.size = g.start+offset, g.size-offset
	return g
}

// ReadAt makes a region an [io.ReaderAt].
func (g region) ReadAt(p []byte, offset int64) (int, error) {
	if err := g.work.spend(max(uint64(len(p)), workPerRead)); err != nil {
		return 0, err
	}
	return io.NewSectionReader(g.data, int64(g.start), int64(g.size)).ReadAt(p, offset)
}

func (g region) read(offset, size uint64, what string) (fields, error) {
	part, err := g.part(offset, size, what)
	if err != nil || size == 0 {
		return nil, err
	}
	data := make([]byte, size)
	_, err = part.ReadAt(data, 0)
	return data, err
}

// head returns the first bytes, or all if there are fewer.
func (g region) head(size int) (fields, error) { return g.read(0, min(uint64(size), g.size), "") }

// text returns the string that starts at an offset and ends in a NUL or a line end.
func (g region) text(offset uint64, what string) (string, error) {
	// Most are short, and inflating further than needed is expensive.
	for _, size := range [...]int{64, maxName} {
		data, err := g.from(offset).head(size)
		if end := bytes.IndexAny(data, "\x00\n"); end >= 0 || err != nil {
			return string(data[:max(end, 0)]), err
		}
	}
	return "", g.damaged(offset, "%s has no end", what)
}

// firstLook is how many bytes each reads first. After zeros it reads that many times more.
const firstLook = 64

// each calls read for the structures that a linker has joined, with zeros
// between them. read is given the rest of the region, and returns how much it took.
func (g region) each(read func(region) (uint64, error)) error {
	for window := firstLook; g.size > 0; {
		data, err := g.head(window)
		if err != nil {
			return err
		}
		rest := bytes.TrimLeft(data, "\x00")
		if g = g.from(uint64(len(data) - len(rest))); len(rest) == 0 {
			window = min(window*firstLook, 1<<18)
			continue
		}
		size, err := read(g)
		if err != nil {
			return err
		}
		g, window = g.from(size), firstLook
	}
	return nil
}

// header reads the start of a structure, which must have a magic.
func (g region) header(magic string, size uint64, what string) (fields, error) {
	h, err := g.read(0, size, "the header of "+what)
	if err == nil && !hasPrefix(h, magic) {
		err = g.damaged(0, "%s should start here", what)
	}
	return h, err
}

// prefixed puts bytes before a region. No read may span the two.
type prefixed struct {
	prefix *bytes.Reader
	rest   region
}

func (p prefixed) ReadAt(data []byte, offset int64) (int, error) {
	if offset < p.prefix.Size() {
		return p.prefix.ReadAt(data, offset)
	}
	return p.rest.ReadAt(data, offset-p.prefix.Size())
}

// fields are the bytes of a little-endian structure.
type fields []byte

func (f fields) u16(at int) uint64 { return uint64(binary.LittleEndian.Uint16(f[at:])) }
func (f fields) u32(at int) uint64 { return uint64(binary.LittleEndian.Uint32(f[at:])) }
func (f fields) u64(at int) uint64 { return binary.LittleEndian.Uint64(f[at:]) }

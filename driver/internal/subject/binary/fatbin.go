package binary

import (
	"bytes"
	"debug/elf"
	"fmt"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/offdrv/offdrv/planner"
)

// NVIDIA's fat binaries.
const fatbinMagic = "\x50\xed\x55\xba"

// The flags of an entry.
const (
	fatbinLZ4    = 0x2000
	fatbinZstd   = 0x8000
	fatbinExact  = 0x100000
	fatbinFamily = 0x200000
)

// fatbinKinds are the kinds of entry, by number.
var fatbinKinds = [...]planner.ImageKind{1: planner.PTX, 2: planner.Code, 8: planner.LTO}

func (r *reader) fatBinaries(g region) error {
	return g.each(func(g region) (uint64, error) {
		r.begin("fat binary")
		return r.fatBinary(g)
	})
}

func (r *reader) fatBinary(g region) (uint64, error) {
	const what, leastHeader = "a fat binary", 16
	h, err := g.header(fatbinMagic, leastHeader, what)
	if err != nil {
		return 0, err
	}
	if h.u16(4) != 1 {
		return 0, fmt.Errorf("%s at byte %d has version %d; offdrv reads version 1", what, g.start, h.u16(4))
	} else if h.u16(6) < leastHeader {
		return 0, g.damaged(6, "the header of %s cannot have %d bytes", what, h.u16(6))
	}
	entries, err := g.part(h.u16(6), h.u64(8), what)
	if err != nil {
		return 0, err
	}
	first, idle := len(r.found.Images), true
	for entries.size > 0 {
		e, err := readFatbinEntry(entries)
		if err != nil {
			return 0, err
		}
		entries = entries.from(e.end)
		if e.kind >= uint64(len(fatbinKinds)) || fatbinKinds[e.kind] == "" {
			r.unread("a fat binary has an entry of kind %d, which offdrv does not know", e.kind)
			continue
		}
		if err := r.add(fatbinKinds[e.kind], r.targets.nvidia(e.capability, e.suffix), e.size); err != nil {
			return 0, err
		}
		idle = idle && e.isEmpty()
	}
	for i := range r.found.Images[first:] {
		r.found.Images[first+i].Idle = idle
	}
	return h.u16(6) + h.u64(8), nil
}

type fatbinEntry struct {
	kind, capability uint64
	suffix           string
	payload          region
	method           uint64 // the flag of its compression, or 0
	length           uint64 // of the compressed data, without padding
	size             uint64 // of the image, when inflated
	end              uint64 // where the next entry starts
}

func readFatbinEntry(g region) (e fatbinEntry, err error) {
	const leastHeader = 64
	h, err := g.read(0, leastHeader, "the header of a fat binary's entry")
	if err != nil {
		return e, err
	}
	headerSize, stored, flags := h.u32(4), h.u64(8), h.u64(40)
	if headerSize < leastHeader {
		return e, g.damaged(4, "the header of a fat binary's entry cannot have %d bytes", headerSize)
	}
	e = fatbinEntry{kind: h.u16(0), capability: h.u32(28), method: flags & (fatbinLZ4 | fatbinZstd), length: h.u32(16), size: stored, end: headerSize + stored}
	if e.method != 0 {
		// zstd does best, with a block of 128 KiB in 4 bytes.
		if e.size = h.u64(56); e.size>>15 > stored || e.length > stored {
			return e, g.damaged(0, "an entry of %d bytes cannot inflate from %d to %d", stored, e.length, e.size)
		}
	}
	if flags&fatbinExact != 0 {
		e.suffix = "a"
	} else if flags&fatbinFamily != 0 {
		e.suffix = "f"
	}
	e.payload, err = g.part(headerSize, stored, "a fat binary's image")
	return e, err
}

// isEmpty reports whether an image has no code and no data.
func (e fatbinEntry) isEmpty() bool {
	// The cubins of nvcc's links stay under 2 KiB, so larger ones are not opened.
	const surelyNot = 4096
	if e.size == 0 || e.size > surelyNot || fatbinKinds[e.kind] == planner.LTO {
		return false
	}
	image, err := e.image()
	if err != nil {
		return false
	}
	if fatbinKinds[e.kind] == planner.PTX {
		text, err := image.head(surelyNot)
		return err == nil && !slices.ContainsFunc([]string{".entry", ".func", ".global", ".const"}, func(directive string) bool {
			return bytes.Contains(text, []byte(directive))
		})
	}
	f, err := openELF(image)
	return err == nil && !slices.ContainsFunc(f.Sections, func(s *elf.Section) bool {
		return hasPrefix([]byte(s.Name), ".text.", ".nv.global", ".nv.constant")
	})
}

// image returns the entry's contents, inflated.
func (e fatbinEntry) image() (region, error) {
	inflated := region{size: e.size, work: e.payload.work}
	switch e.method {
	case fatbinZstd:
		s, err := openStream(e.payload, true, nil, e.size)
		inflated.data = s
		return inflated, err
	case fatbinLZ4:
		block, err := e.payload.read(0, e.length, "an LZ4 block")
		data := make([]byte, e.size)
		if err == nil {
			_, err = lz4.UncompressBlock(block, data)
		}
		inflated.data = bytes.NewReader(data)
		return inflated, err
	}
	return e.payload, nil
}

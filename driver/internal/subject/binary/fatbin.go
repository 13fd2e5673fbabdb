package binary

import (
	"bytes"
	"cmp"
	"debug/elf"
	"fmt"
	"slices"
	"strings"

	"github.com/pierrec/lz4/v4"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/planner"
)

// NVIDIA's fat binaries.
const (
	fatbinMagic      = "\x50\xed\x55\xba"
	fatbinHeaderSize = 16
)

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
	const what = "a fat binary"
	h, err := g.header(fatbinMagic, fatbinHeaderSize, what)
	if err != nil {
		return 0, err
	}
	if h.u16(4) != 1 {
		return 0, fmt.Errorf("%s at byte %d has version %d; offdrv reads version 1", what, g.start, h.u16(4))
	} else if h.u16(6) < fatbinHeaderSize {
		return 0, g.damaged(6, "the header of %s cannot have %d bytes", what, h.u16(6))
	}
	entries, err := g.part(h.u16(6), h.u64(8), what)
	if err != nil {
		return 0, err
	}
	return h.u16(6) + h.u64(8), r.fatbinEntries(entries)
}

func (r *reader) fatbinEntries(entries region) error {
	if entries.size == 0 && len(r.found.Emptied) < maxImages {
		r.found.Emptied, r.emptiedAt = append(r.found.Emptied, r.source), append(r.emptiedAt, entries.start)
	}
	first, idle := len(r.found.Images), true
	// A cubin tells more than PTX, but a stream can go back only a little from the last entry.
	isSmall := entries.size <= 1<<20
	var sample fatbinEntry
	for entries.size > 0 {
		e, err := readFatbinEntry(entries)
		if err != nil {
			return err
		}
		entries = entries.from(e.end)
		if e.kind >= uint64(len(fatbinKinds)) || fatbinKinds[e.kind] == "" {
			r.unread("a fat binary has an entry of kind %d, which offdrv does not know", e.kind)
			continue
		}
		if err := r.fatbinEntry(e); err != nil {
			return err
		}
		idle = idle && e.isEmpty()
		if !isSmall || fatbinKinds[sample.kind] != planner.Code {
			sample = e
		}
	}
	for i := range r.found.Images[first:] {
		r.found.Images[first+i].Idle = idle
	}
	if !idle && r.wantsName(first) {
		head := sample.head(namingBytes)
		r.name(cmp.Or(sample.sourceName(), kernelIn(head)))
		r.builtBy(toolkitIn(head))
	}
	return nil
}

func (r *reader) fatbinEntry(e fatbinEntry) error {
	if err := r.add(fatbinKinds[e.kind], r.targets.nvidia(e.capability, e.suffix), e.size); err != nil {
		return err
	}
	image := &r.found.Images[len(r.found.Images)-1]
	image.Stored, image.Format.Zstd = e.end, e.method == fatbinZstd
	switch image.Kind {
	case planner.PTX:
		image.Format.PTX = ptxVersion(e.major, e.minor)
		if t, ok := image.Format.PTX.Toolkit(); ok {
			r.builtBy(load.Toolkit{Version: t.Version})
		}
	case planner.Code:
		r.builtBy(toolkitOfCubin(e.minor, e.capability))
	}
	return nil
}

type fatbinEntry struct {
	kind, capability uint64
	major, minor     uint64 // the version of PTX; for a cubin, the minor is its ABI version
	suffix           string
	source           region // the name of the source, which few entries have
	payload          region
	method           uint64 // the flag of its compression, or 0
	length           uint64 // of the compressed data, without padding
	size             uint64 // of the image, when inflated
	end              uint64 // where the next entry starts
}

func readFatbinEntry(g region) (e fatbinEntry, err error) {
	const minHeader = 64
	h, err := g.read(0, minHeader, "the header of a fat binary's entry")
	if err != nil {
		return e, err
	}
	headerSize, stored, flags := h.u32(4), h.u64(8), h.u64(40)
	if headerSize < minHeader {
		return e, g.damaged(4, "the header of a fat binary's entry cannot have %d bytes", headerSize)
	}
	e = fatbinEntry{kind: h.u16(0), capability: h.u32(28), method: flags & (fatbinLZ4 | fatbinZstd), length: h.u32(16), size: stored, end: headerSize + stored}
	e.minor, e.major = h.u16(24), h.u16(26)
	e.source, _ = g.part(h.u32(32), min(h.u32(36), maxName), "") // a bad name is only left out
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

func (e fatbinEntry) sourceName() string {
	name, _ := e.source.head(maxName)
	// A device link lists its objects here.
	if text := strings.Trim(string(name), "\x00 "); !strings.Contains(text, " ") {
		return text
	}
	return ""
}

// isEmpty reports whether an image has no code and no data.
func (e fatbinEntry) isEmpty() bool {
	// The cubins of nvcc's links stay under 2 KiB, so larger ones are not opened.
	const surelyNot = 4096
	if e.size == 0 || e.size > surelyNot || fatbinKinds[e.kind] == planner.LTO {
		return false
	}
	image := e.head(surelyNot)
	if uint64(len(image)) != e.size {
		return false
	}
	if fatbinKinds[e.kind] == planner.PTX {
		return !slices.ContainsFunc([]string{".entry", ".func", ".global", ".const"}, func(directive string) bool {
			return bytes.Contains(image, []byte(directive))
		})
	}
	f, err := openELF(region{data: bytes.NewReader(image), size: e.size, work: e.payload.work})
	return err == nil && !slices.ContainsFunc(f.Sections, func(s *elf.Section) bool {
		return hasPrefix([]byte(s.Name), ".text.", ".nv.global", ".nv.constant")
	})
}

// head returns the first bytes of the image, inflated. It returns none if they cannot be read.
func (e fatbinEntry) head(size int) fields {
	if e.size == 0 || fatbinKinds[e.kind] == planner.LTO {
		return nil
	}
	image := e.payload
	switch e.method {
	case fatbinLZ4:
		return e.headOfLZ4(size)
	case fatbinZstd:
		s, err := openStream(e.payload, true, nil, e.size)
		if err != nil {
			return nil
		}
		defer s.close()
		image = region{data: s, size: e.size, work: e.payload.work}
	}
	head, err := image.head(size)
	if err != nil {
		return nil
	}
	return head
}

func (e fatbinEntry) headOfLZ4(size int) fields {
	block, err := e.payload.head(min(size+size/8, int(e.length)))
	if err != nil {
		return nil
	}
	// The library has no way to stop early, but it fills the buffer in order until the input or the room ends.
	isWhole := e.size <= uint64(size)
	head := make(fields, min(e.size, uint64(size)))
	if _, err := lz4.UncompressBlock(block, head); err != nil && isWhole {
		return nil
	}
	return head
}

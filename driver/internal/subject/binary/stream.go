package binary

import (
	"bytes"
	"io"
	"math"

	"github.com/offdrv/offdrv/driver/internal/subject/tape"
)

// A library in a compressed package can only be read forwards, and its table of
// sections is at its end. So a large one is first skimmed: wherever a magic
// stands, its reader runs for nothing but to make the tape keep the bytes that it
// asks for. The real reading then goes by the sections as it always does, and
// finds those bytes kept. A magic in host data costs only a few kept bytes.

// ReadStream is [Read] for a stream. Its size is -1 if it is not known. again
// returns the stream from its start, and is nil for a pipe.
func ReadStream(stream io.Reader, size int64, again func() (io.Reader, error)) (*File, error) {
	t := tape.New(stream, again)
	defer t.Close()
	if size >= 0 {
		return Read(t, size)
	}
	// To find the size takes a whole pass, which also serves to skim.
	r := newReader(0)
	r.work = math.MaxUint64
	skim(t, r.region(t, math.MaxInt64))
	size, err := t.Size()
	if err != nil {
		return new(File), err
	}
	return Read(t, size)
}

// prepare skims a host's file that is on a tape, unless the window will hold
// it whole or has already passed it. It returns the function that frees what was kept.
func (g region) prepare() (done func()) {
	t, ok := g.data.(*tape.Tape)
	if !ok || g.size < tape.Window/2 || int64(g.start) < t.Oldest() {
		return func() {}
	}
	done = t.Mark()
	skim(t, g)
	return done
}

// keep makes a tape keep a range of the region. On other data it does nothing.
func (g region) keep(offset, size uint64) {
	if t, ok := g.data.(*tape.Tape); ok {
		g = g.from(offset)
		t.Keep(func() { io.Copy(io.Discard, io.NewSectionReader(t, int64(g.start), int64(min(size, g.size)))) })
	}
}

const (
	skimStep = 64 << 10
	// keptStart holds the headers, and in most files the relocations too.
	keptStart = 1 << 20
	// keptAround is enough for a linked file's names of sections, and for a GPU's marker among them.
	keptAround = 8 << 10
	// wrapperMagic starts each record of .nvFatBinSegment.
	wrapperMagic = "\xb1\x43\x62\x46"
)

// skim passes over a file once. It ignores errors, since the real reading meets those that matter.
func skim(t *tape.Tape, g region) {
	g.keep(0, keptStart)
	table, tableSize := sectionTable(g)
	trial := newReader(min(g.size, 1<<40))
	g.work = &trial.work
	chunk := make([]byte, skimStep)
	for at := uint64(0); at < g.size; {
		n, err := t.ReadAt(chunk[:min(skimStep, g.size-at)], int64(g.start+at))
		next := max(at+uint64(n), trial.skimChunk(t, g, at, chunk[:n]))
		if tableSize > 0 && table < next {
			g.keep(table-min(table, keptStart), min(table, keptStart)+tableSize)
			tableSize = 0
		}
		if err != nil {
			return
		}
		// A false magic may have led the tape far ahead.
		at = (max(g.start+next, uint64(t.Oldest())) - g.start + 7) &^ 7
	}
}

// sectionTable returns the range of an ELF file's table of sections, or zeros.
func sectionTable(g region) (offset, size uint64) {
	h, err := g.header(elfMagic, elfHeaderSize, "")
	if err != nil {
		return 0, 0
	}
	return h.u64(40), h.u16(58) * h.u16(60)
}

// skimChunk keeps what starts in a chunk at an offset, and returns where the last container ends.
func (r *reader) skimChunk(t *tape.Tape, g region, offset uint64, chunk fields) (end uint64) {
	// lld puts the names of sections far from their table. A rare first letter makes the search fast.
	if i := bytes.Index(chunk, []byte("hstrtab\x00")); i >= 0 {
		at := offset + uint64(i)
		g.keep(at-min(at, keptAround), 2*keptAround)
	}
	for i := 0; i+4 <= len(chunk); i += 8 { // linkers align all of these
		var read func(region) (uint64, error)
		switch string(chunk[i : i+4]) {
		default:
			continue
		case wrapperMagic:
			g.keep(offset+uint64(i), 24)
			continue
		case fatbinMagic:
			read = r.fatBinary
		case "__CL", compressedMagic:
			read = r.anyBundle
		case offloadMagic:
			read = r.offloadBinary
		}
		if at := offset + uint64(i); at >= end {
			t.Keep(func() { end = at + r.try(g.from(at), read) })
		}
	}
	return end
}

// try reads a container and the padding after it as [region.each] will, and returns its size or 0.
func (r *reader) try(g region, read func(region) (uint64, error)) uint64 {
	r.found = File{}
	size, err := read(g)
	if err != nil {
		return 0
	}
	if next, _ := g.from(size).head(firstLook); len(next) > 0 && next[0] == 0 {
		g.from(size + firstLook).head(firstLook * firstLook)
	}
	return size
}

package binary

import (
	"fmt"
)

// LLVM's offload binaries, which OpenMP and the new driver's -fgpu-rdc use.
const offloadMagic = "\x10\xff\x10\xad"

// offloadBinaries reads a run of them. Each is for one target, so together they are one set.
func (r *reader) offloadBinaries(g region) error {
	r.begin("offload section")
	return g.each(r.offloadBinary)
}

func (r *reader) offloadBinary(g region) (uint64, error) {
	const what, headerSize, longHeaderSize = "an offload binary", 32, 40
	h, err := g.header(offloadMagic, headerSize, what)
	if err != nil {
		return 0, err
	}
	version, size := h.u32(4), h.u64(8)
	if version < 1 || version > 3 {
		return 0, fmt.Errorf("%s at byte %d has version %d; offdrv reads versions 1 to 3", what, g.start, version)
	} else if size < headerSize {
		return 0, g.damaged(8, "%s cannot have %d bytes", what, size)
	}
	if g, err = g.part(0, size, what); err != nil {
		return 0, err
	}
	if version < 3 {
		return size, r.offloadEntries(g, h)
	}
	if h, err = g.read(0, longHeaderSize, "the header of "+what); err != nil {
		return 0, err
	}
	inflatedSize, data := h.u64(32), g.from(longHeaderSize)
	if inflatedSize == 0 {
		return size, r.offloadEntries(g, h)
	}
	magic, err := data.head(len(zstdMagic))
	if err != nil {
		return 0, err
	}
	s, err := openStream(data, string(magic) == zstdMagic, h, inflatedSize)
	if err != nil {
		return 0, err
	}
	defer s.close()
	first := len(r.found.Images)
	if err = r.offloadEntries(r.region(s, inflatedSize), h); err == nil {
		err = s.checkEnd()
	}
	shareStored(r.found.Images[first:], size)
	return size, s.blame(err)
}

func (r *reader) offloadEntries(g region, header fields) error {
	const entrySize, hasNoImage = 40, 1
	version, count := header.u32(4), header.u64(24)
	if version == 1 {
		count = 1 // the field is the entry's size
	} else if count > g.size/entrySize {
		return g.damaged(24, "an offload binary of %d bytes cannot have %d entries", g.size, count)
	}
	entries, err := g.part(header.u64(16), count*entrySize, "the table of entries")
	for i := uint64(0); i < count && err == nil; i++ {
		var entry fields
		if entry, err = entries.read(i*entrySize, entrySize, ""); err == nil && (version == 1 || entry.u32(4)&hasNoImage == 0) {
			err = r.offloadEntry(g, entry, version)
		}
	}
	return err
}

func (r *reader) offloadEntry(g region, entry fields, version uint64) error {
	triple, arch, err := offloadTarget(g, entry, version)
	if err != nil {
		return err
	}
	payload, err := g.part(entry.u64(24), entry.u64(32), "an offload binary's image")
	if err != nil || payload.size == 0 {
		return err
	}
	t := r.targets.get(triple, arch)
	if !payload.isWithinWindow() {
		r.tooDeep(t) // the entry states a kind, but often the wrong one
		return nil
	}
	head, err := payload.head(len(fatbinMagic))
	switch {
	case err != nil:
	case string(head) == fatbinMagic:
		err = payload.each(r.fatBinary)
	case string(head) == elfMagic && t.IsWholeTriple() && (t.Triple.IsAMDGPU() || t.Triple.IsNVPTX()):
		err = r.codeObject(payload) // its own header names the processor
	default:
		_, err = r.payload(payload, t)
	}
	return err
}

// offloadTarget finds the triple and the ID among an entry's strings.
func offloadTarget(g region, entry fields, version uint64) (triple, arch string, err error) {
	recordSize, count := uint64(24), entry.u64(16)
	if version == 1 {
		recordSize = 16
	}
	if count > g.size/recordSize {
		return "", "", g.damaged(0, "an offload binary of %d bytes cannot have %d strings", g.size, count)
	}
	records, err := g.part(entry.u64(8), count*recordSize, "the table of strings")
	if err != nil {
		return "", "", err
	}
	for i := range count {
		record, err := records.read(i*recordSize, recordSize, "")
		if err != nil {
			return "", "", err
		}
		key, err := g.text(record.u64(0), "a key")
		switch key {
		case "triple":
			triple, err = g.text(record.u64(8), "a triple")
		case "arch":
			arch, err = g.text(record.u64(8), "an ID")
		}
		if err != nil {
			return "", "", err
		}
	}
	if triple == "" && arch == "" {
		triple = "unknown"
	}
	return triple, arch, nil
}

package binary

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	elfMagic      = "\x7fELF"
	elfHeaderSize = 64
)

// elf reads a host's object, library or program, or a bare code object or cubin.
func (r *reader) elf(g region) error {
	defer g.prepare()()
	h, err := g.header(elfMagic, elfHeaderSize, "an ELF file")
	switch {
	case err != nil:
		return err
	case elf.Class(h[elf.EI_CLASS]) == elf.ELFCLASS32 || elf.Data(h[elf.EI_DATA]) == elf.ELFDATA2MSB:
		r.opaque("it is 32-bit or big-endian, and offdrv reads only 64-bit little-endian ELF")
		return nil
	case isGPU(elf.Machine(h.u16(18))):
		r.begin("code object")
		return r.codeObject(g)
	}
	f, err := openELF(g)
	if err != nil {
		return err
	}
	if len(f.Sections) < 2 || f.Sections[1].Name == "" {
		r.unread("its table of sections was stripped; ask about a copy that has one")
		return nil
	}
	host := hostFile{isLinked: f.Type != elf.ET_REL, deviceLinks: func() ([]uint64, error) { return deviceLinks(g, f) }}
	for _, s := range f.Sections {
		host.sections = append(host.sections, section{s.Name, s.Addr, s.Offset, s.FileSize, s.Type == elf.SHT_NOBITS})
	}
	return r.host(g, host)
}

// openELF reads the headers of a 64-bit little-endian file.
func openELF(g region) (*elf.File, error) {
	h, err := g.header(elfMagic, elfHeaderSize, "an ELF file")
	if err == nil {
		err = checkSectionNames(g, h)
	}
	if err != nil {
		return nil, err
	}
	// CUDA 12's cubins have the toolkit's version in place of ELF's, which debug/elf refuses.
	binary.LittleEndian.PutUint32(h[20:], uint32(elf.EV_CURRENT))
	f, err := elf.NewFile(prefixed{bytes.NewReader(h), g.from(elfHeaderSize)})
	switch {
	case err == nil, errors.Is(err, errTooMuchWork):
		return f, err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, g.damaged(g.size, "its ELF headers go on past the end")
	}
	return nil, fmt.Errorf("its ELF headers are damaged: %w", err)
}

// checkSectionNames bounds what debug/elf does not: it would inflate a
// compressed table of names, and copies a name for each section that has it.
func checkSectionNames(g region, h fields) error {
	const what, sectionSize = "the table of sections", 64
	if elf.Class(h[elf.EI_CLASS]) != elf.ELFCLASS64 || elf.Data(h[elf.EI_DATA]) != elf.ELFDATA2LSB {
		return g.damaged(elf.EI_CLASS, "it is not 64-bit little-endian ELF")
	}
	start, stride, count, index := h.u64(40), h.u16(58), h.u16(60), h.u16(62)
	if start == 0 && count == 0 {
		return nil
	}
	first, err := g.read(start, sectionSize, what)
	if err != nil {
		return err
	}
	// Numbers too large for the header are in the first section's.
	if count == 0 {
		count = min(first.u64(32), g.size)
	}
	if index == uint64(elf.SHN_XINDEX) {
		index = first.u32(40)
	}
	table, err := g.part(start, count*stride, what)
	if err != nil {
		return err
	}
	s, err := table.read(index*stride, sectionSize, "the section of names")
	if err != nil || index == 0 {
		return err
	} else if elf.SectionFlag(s.u64(8))&elf.SHF_COMPRESSED != 0 {
		return table.damaged(index*stride, "the names of its sections are compressed")
	}
	names, err := g.read(s.u64(24), s.u64(32), "the section of names")
	if err != nil {
		return err
	}
	longest := 0
	for name := range bytes.SplitSeq(names, []byte{0}) {
		longest = max(longest, len(name))
	}
	// Real files have a few very long names among many, so only a part is charged.
	return g.work.spend(count * uint64(longest) / 8)
}

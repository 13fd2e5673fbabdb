package binary

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	elfMagic      = "\x7fELF"
	elfHeaderSize = 64
)

// elf reads a host's object, library or program, or a bare code object or cubin.
func (r *reader) elf(g region) error {
	h, err := g.header(elfMagic, elfHeaderSize, "an ELF file")
	switch {
	case err != nil:
		return err
	case elf.Class(h[elf.EI_CLASS]) == elf.ELFCLASS32 || elf.Data(h[elf.EI_DATA]) == elf.ELFDATA2MSB:
		r.unread("it is 32-bit or big-endian, and offdrv reads only 64-bit little-endian ELF")
		return nil
	case slices.Contains([]elf.Machine{elf.EM_AMDGPU, elf.EM_CUDA}, elf.Machine(h.u16(18))):
		r.begin("code object")
		return r.codeObject(g)
	}
	f, err := openELF(g)
	if err != nil {
		return err
	}
	before := r.containers
	if err := r.sections(g, f); err != nil {
		return err
	}
	if why := hidden(f, r.containers > before); why != "" {
		r.unread("%s", why)
	}
	return nil
}

func (r *reader) sections(g region, f *elf.File) error {
	linked := f.Type != elf.ET_REL && f.Section(linkedCUDA) != nil && f.Section(relocatableCUDA) != nil
	legacySet := "" // the sections of one legacy -fgpu-rdc object are one set
	for _, s := range f.Sections {
		var read func(region) error
		id, isLegacy := strings.CutPrefix(s.Name, bundleMagic)
		switch {
		case s.Name == ".hip_fatbin":
			read = r.bundles
		case s.Name == ".llvm.offloading" || s.Name == ".llvm.offloading.relocatable":
			read = r.offloadBinaries
		case s.Name == relocatableCUDA && linked:
			read = r.consumed
		case s.Name == linkedCUDA && linked:
			read = func(section region) error { return r.linkedFatBinaries(section, g, f) }
		case s.Name == linkedCUDA || s.Name == relocatableCUDA:
			read = r.fatBinaries
		case isLegacy:
			read = func(g region) error { return r.legacySection(g, id, &legacySet) }
		default:
			continue
		}
		if s.Type == elf.SHT_NOBITS {
			r.unread("its section %s has no contents, as in a separate debug file; ask about the library or program itself", s.Name)
			continue
		}
		contents, err := g.part(s.Offset, s.FileSize, "the section "+s.Name)
		if err == nil {
			err = read(contents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) legacySection(g region, id string, set *string) error {
	t, device := r.targets.bundled(id)
	if !device {
		return nil
	}
	if *set == "" {
		r.begin("bundle")
		*set = r.source
	}
	r.source = *set
	_, err := r.payload(g, t)
	return err
}

// signs are the sections that betray GPU code that is kept where offdrv cannot see it.
var signs = [...]struct {
	prefix string
	// always says that the sign counts even beside images that were found.
	always bool
	why    string
}{
	{".gnu.offload_lto_", true, "it holds GCC's own form of offload code, whose GPUs the link picks; ask about the command that links it"},
	{".gnu.offload_", true, "GCC built it with offload regions, and keeps any images among ordinary data; ask about the command that links it"},
	{".gnu.lto_", false, "it is a GCC object for -flto; ask about the linked library or program"},
	{".hipFatBinSegment", false, registersOnly},
	{".nvFatBinSegment", false, registersOnly},
	{"llvm_offload_entries", false, registersOnly},
	{"omp_offloading_entries", false, registersOnly},
	{".omp_offloading.entries", false, registersOnly},
}

const registersOnly = "it refers to GPU code that is in another file or in no section that offdrv knows; ask about the command that compiles it"

// hidden says why a file may have more images than were found, or returns "".
func hidden(f *elf.File, found bool) string {
	if len(f.Sections) < 2 || f.Sections[1].Name == "" {
		return "its table of sections was stripped; ask about a copy that has one"
	}
	for _, sign := range &signs {
		if (sign.always || !found) && slices.ContainsFunc(f.Sections, func(s *elf.Section) bool {
			return strings.HasPrefix(s.Name, sign.prefix) && s.Size > 0 && s.Type != elf.SHT_NOBITS
		}) {
			return sign.why
		}
	}
	return ""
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

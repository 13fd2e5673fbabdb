package binary

import (
	"bytes"
	"debug/elf"
	"fmt"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// codeObject reads a GPU's own ELF file: AMD's code object or NVIDIA's cubin.
func (r *reader) codeObject(g region) error {
	f, err := openELF(g)
	if err != nil {
		return err
	}
	h, err := g.head(elfHeaderSize) // debug/elf leaves the flags out
	if err != nil {
		return err
	}
	var t target
	switch flags := h.u32(48); f.Machine {
	case elf.EM_AMDGPU:
		t = r.targets.get(amdTriple, amdID(flags, f))
	case elf.EM_CUDA:
		t, err = r.cubinTarget(flags, f, g)
	default:
		err = g.damaged(18, "a GPU's image cannot be for %s", f.Machine)
	}
	if err != nil {
		return err
	}
	return r.addWhole(planner.Code, t, g)
}

func amdID(flags uint64, f *elf.File) string {
	const hsa = 64 // the OS ABI
	var id gpu.ID
	for _, p := range gpu.All() {
		if p.ELFMach == int(flags&0xff) && p.ELFMach != 0 {
			id.Processor = p
		}
	}
	if id.Processor == nil {
		return fmt.Sprintf("amdgcn-%#x", flags&0xff)
	}
	// From code object version 4 a feature has two bits, and before that one.
	settings := [...]gpu.Setting{2: gpu.Off, 3: gpu.On}
	for _, feature := range id.Processor.Features {
		place := [...]int{gpu.XNACK: 0, gpu.SRAMECC: 1}[feature]
		if f.OSABI == hsa && f.ABIVersion >= 2 {
			id.Settings[feature] = settings[flags>>(8+2*place)&3]
		} else if flags>>(8+place)&1 != 0 {
			id.Settings[feature] = gpu.On
		}
	}
	return id.String()
}

func (r *reader) cubinTarget(flags uint64, f *elf.File, g region) (target, error) {
	capability, exact := flags&0xff, flags&0x800 != 0
	if f.ABIVersion >= 8 {
		capability, exact = flags>>8&0xff, flags&0x8 != 0
	}
	// CUDA 13 marks an "a" in a record, and only the assembler's command line shows an "f".
	compatibility, err := sectionHead(g, f, ".nv.compat")
	if exact || marksExact(compatibility) || err != nil {
		return r.targets.nvidia(capability, "a"), err
	}
	command, err := sectionHead(g, f, ".note.nv.tkinfo")
	if bytes.Contains(command, fmt.Appendf(nil, "-arch sm_%df", capability)) {
		return r.targets.nvidia(capability, "f"), err
	}
	return r.targets.nvidia(capability, ""), err
}

// sectionHead returns the first bytes of a section, or none if it is absent.
func sectionHead(g region, f *elf.File, name string) (fields, error) {
	s := f.Section(name)
	if s == nil {
		return nil, nil
	}
	return g.read(s.Offset, min(s.FileSize, 4096), "the section "+name)
}

// marksExact looks through records of a format, an attribute and a value.
func marksExact(records fields) bool {
	const sized, exactAttribute = 4, 9
	for len(records) >= 4 {
		size := 4
		if records[0] == sized {
			size += int(records.u16(2))
		} else if records[1] == exactAttribute {
			return records[2] != 0
		}
		records = records[min(size, len(records)):]
	}
	return false
}

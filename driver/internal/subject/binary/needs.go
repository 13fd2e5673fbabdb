package binary

import (
	"debug/elf"
	"io"
)

const (
	maxNeeded = 10_000
	// maxSearchPath is generous, since Spack and Nix write a folder for every dependency.
	maxSearchPath = 1 << 20
)

// Needs is what a program or library tells the loader.
type Needs struct {
	Libraries []string
	// Windows says that the libraries are DLLs. The other fields are then empty.
	Windows bool

	Machine        elf.Machine
	IsProgram      bool
	SOName         string
	RPath, RunPath string
	HasRunPath     bool // even an empty one turns RPath off
}

// ReadNeeds returns nil for a file that no 64-bit loader would load.
func ReadNeeds(data io.ReaderAt, size int64) (*Needs, error) {
	g := newReader(uint64(size)).region(data, uint64(size))
	head, err := g.head(magicSize)
	switch {
	case err != nil:
		return nil, err
	case hasPrefix(head, peMagic) && isWindows(head):
		f, err := openCOFF(g)
		if err != nil {
			return nil, err
		}
		libraries, err := f.imports(g)
		return &Needs{Libraries: libraries, Windows: true}, err
	case !hasPrefix(head, elfMagic+"\x02\x01"):
		return nil, nil
	}
	f, err := openELF(g)
	if err != nil || f.Type != elf.ET_DYN && f.Type != elf.ET_EXEC {
		return nil, err
	}
	return elfNeeds(g, f)
}

// elfNeeds reads the segments, as the loader does. debug/elf goes by sections, and would load all the symbols' names.
func elfNeeds(g region, f *elf.File) (*Needs, error) {
	const entrySize = 16
	n := &Needs{Machine: f.Machine}
	var entries fields
	var err error
	for _, p := range f.Progs {
		n.IsProgram = n.IsProgram || p.Type == elf.PT_INTERP
		if p.Type == elf.PT_DYNAMIC && p.Filesz > 0 {
			entries, err = g.read(p.Off, min(p.Filesz, maxNeeded*entrySize), "the dynamic segment")
		}
	}
	values := map[elf.DynTag][]uint64{}
	for ; len(entries) >= entrySize && entries.u64(0) != uint64(elf.DT_NULL); entries = entries[entrySize:] {
		tag := elf.DynTag(entries.u64(0))
		values[tag] = append(values[tag], entries.u64(8))
	}
	names := g.from(g.size)
	for _, p := range f.Progs {
		if at := values[elf.DT_STRTAB]; len(at) > 0 && p.Type == elf.PT_LOAD && at[0] >= p.Vaddr && at[0]-p.Vaddr < p.Filesz {
			names = g.from(p.Off + at[0] - p.Vaddr)
		}
	}
	text := func(offset uint64) string {
		var data fields
		var size uint64
		if err == nil {
			size, err = names.from(offset).index("\x00")
		}
		if err == nil {
			data, err = names.read(offset, min(size, maxSearchPath), "a library's name")
		}
		return string(data)
	}
	for _, offset := range values[elf.DT_NEEDED] {
		n.Libraries = append(n.Libraries, text(offset))
	}
	for tag, field := range map[elf.DynTag]*string{elf.DT_SONAME: &n.SOName, elf.DT_RPATH: &n.RPath, elf.DT_RUNPATH: &n.RunPath} {
		if len(values[tag]) > 0 {
			*field = text(values[tag][0])
		}
	}
	n.HasRunPath = len(values[elf.DT_RUNPATH]) > 0
	return n, err
}

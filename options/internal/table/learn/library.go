package main

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A record is one entry of the driver's own option table: an option or a group.
type record struct {
	spellings  []string // one a prefix, the preferred one first; none for a group
	name       string   // without a prefix
	kind       byte
	count      byte
	flags      uint32
	visibility uint32
	group      *record
	alias      *record
	implied    []string
}

// Where a record's fields lie, counted from its ID.
const (
	atKind       = 4
	atCount      = 5
	atFlags      = 8
	atVisibility = 12
	atGroup      = 16
	atAlias      = 18
	atImplied    = 24

	// These hold offsets into a prefix table and a string table.
	atPrefixOffset = -40
	atNameOffset   = -36
)

// No other array in the library has this many consecutive IDs.
const fewestRecords = 2000

// A library is a shared library as it lies in memory, relocated to address 0.
type library struct {
	memory     []byte
	start, end int // of the relocated constants
}

var le = binary.LittleEndian

// readLibrary reads the option table in the library that a driver is linked with.
func readLibrary(driver string) ([]record, error) {
	driver, err := filepath.EvalSymlinks(driver)
	if err != nil {
		return nil, err
	}
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(driver), "../lib/libclang-cpp.so.*"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no ../lib/libclang-cpp.so beside it", driver)
	}
	lib, err := load(paths[0])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	records, err := lib.records()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	return records, nil
}

func load(path string) (*library, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f, err := elf.NewFile(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	constants, relocations := f.Section(".data.rel.ro"), f.Section(".rela.dyn")
	if f.Machine != elf.EM_X86_64 || constants == nil || relocations == nil {
		return nil, errors.New("not an x86-64 library with .data.rel.ro and .rela.dyn")
	}
	lib := &library{start: int(constants.Addr), end: int(constants.Addr + constants.Size)}
	lib.memory = make([]byte, lib.end)
	for _, p := range f.Progs {
		if p.Type == elf.PT_LOAD && int(p.Vaddr) < lib.end {
			copy(lib.memory[p.Vaddr:], raw[p.Off:p.Off+p.Filesz])
		}
	}
	entries := make([]elf.Rela64, relocations.Size/relocations.Entsize)
	if err := binary.Read(relocations.Open(), le, entries); err != nil {
		return nil, err
	}
	for _, e := range entries {
		if elf.R_X86_64(elf.R_TYPE64(e.Info)) == elf.R_X86_64_RELATIVE && int(e.Off) < lib.end {
			le.PutUint64(lib.memory[e.Off:], uint64(e.Addend))
		}
	}
	return lib, nil
}

func (l *library) u16(at int) int { return int(le.Uint16(l.memory[at:])) }
func (l *library) u32(at int) int { return int(le.Uint32(l.memory[at:])) }
func (l *library) u64(at int) int { return int(le.Uint64(l.memory[at:])) }

func (l *library) text(at int) string {
	s, _, _ := bytes.Cut(l.memory[at:], []byte{0})
	return string(s)
}

// findIDs finds the array whose elements hold 1, 2, 3 and so on.
func (l *library) findIDs() (first, stride, count int) {
	for first = l.start; first < l.end; first += 8 {
		for stride = 64; stride <= 160; stride += 8 {
			count = 0
			for at := first; at+4 <= l.end && l.u32(at) == count+1; at += stride {
				count++
			}
			if count >= fewestRecords {
				return first, stride, count
			}
		}
	}
	return 0, 0, 0
}

func (l *library) records() ([]record, error) {
	first, stride, count := l.findIDs()
	if count == 0 {
		return nil, errors.New("no option table found")
	}
	names, err := l.namesByOffset()
	if err != nil {
		return nil, err
	}
	records := make([]record, count)
	byID := func(id int) *record {
		if id == 0 {
			return nil
		}
		return &records[id-1]
	}
	for i := range records {
		at := first + i*stride
		r := record{
			kind: l.memory[at+atKind], count: l.memory[at+atCount],
			flags: uint32(l.u32(at + atFlags)), visibility: uint32(l.u32(at + atVisibility)),
			group: byID(l.u16(at + atGroup)), alias: byID(l.u16(at + atAlias)),
		}
		for p := l.u64(at + atImplied); p != 0 && l.memory[p] != 0; p += len(l.text(p)) + 1 {
			r.implied = append(r.implied, l.text(p))
		}
		r.spell(names(at))
		records[i] = r
	}
	return records, nil
}

// spell fills in the spellings from the preferred one and all the prefixes.
func (r *record) spell(preferred string, prefixes []string) {
	r.name = preferred
	if len(prefixes) > 0 {
		r.name = strings.TrimPrefix(preferred, prefixes[0])
	}
	for _, prefix := range prefixes {
		r.spellings = append(r.spellings, prefix+r.name)
	}
}

// namesByOffset finds the string table and the prefix table by how they begin.
// An entry of the prefix table is a count and that many string offsets.
func (l *library) namesByOffset() (func(at int) (string, []string), error) {
	firstPrefixes, _ := binary.Append(nil, le, []uint32{0, 1, 1, 2, 1, 3, 1, 3})
	texts := bytes.Index(l.memory, []byte("\x00-\x00--\x00/\x00<action group>\x00"))
	lists := bytes.Index(l.memory, firstPrefixes)
	if texts < 0 || lists < 0 {
		return nil, errors.New("no table of option names found")
	}
	return func(at int) (preferred string, prefixes []string) {
		list := lists + 4*l.u32(at+atPrefixOffset)
		for i := range l.u32(list) {
			prefixes = append(prefixes, l.text(texts+l.u32(list+4+4*i)))
		}
		return l.text(texts + l.u32(at+atNameOffset)), prefixes
	}, nil
}

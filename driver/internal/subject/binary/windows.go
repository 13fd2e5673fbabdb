package binary

import (
	"bytes"
	"slices"
	"strings"
)

// Windows' objects (COFF), and its programs and DLLs (PE). debug/pe refuses the
// objects of /bigobj, which CUDA builds often need, and loads every symbol and relocation.

const (
	peMagic        = "MZ"
	anonymousMagic = "\x00\x00\xff\xff" // a big object, an object for /GL or an import
	// bigObjectClass is the ID that tells a big object from one for /GL.
	bigObjectClass = "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6\x6a\xa4\xdc\xb8"

	coffHeaderSize  = 20
	coffSectionSize = 40
)

// objectMagics are the machines x86-64 and Arm64.
var objectMagics = []string{"\x64\x86", "\x64\xaa"}

// A coffFile says where the tables of a Windows file are.
type coffFile struct {
	isLinked        bool
	sections, count uint64
	strings         uint64 // the table of long names
	optional        uint64 // the header of a linked file
}

// isWindows reports whether a file starts as an object, program or DLL does. Two bytes alone would match much data.
func isWindows(head fields) bool {
	const dosHeaderSize = 64
	switch {
	case hasPrefix(head, peMagic) && len(head) >= dosHeaderSize:
		at := head.u32(60)
		return at < 1<<16 && (at+4 > uint64(len(head)) || hasPrefix(head[at:], "PE\x00\x00"))
	case hasPrefix(head, objectMagics...) && len(head) > coffHeaderSize:
		return head.u16(16) == 0 && (head.u16(2) == 0 || head[coffHeaderSize] > ' ')
	}
	return hasPrefix(head, anonymousMagic) && len(head) >= 8 && head.u16(4) <= 2 && hasPrefix(head[6:], "\x64\x86", "\x64\xaa", "\x4c\x01")
}

func (r *reader) windows(g region) error {
	head, err := g.head(64)
	switch isAnonymous := hasPrefix(head, anonymousMagic); {
	case err != nil, isAnonymous && head.u16(4) == 0: // an import has no code
		return err
	case isAnonymous && !hasPrefix(head[min(12, len(head)):], bigObjectClass):
		r.opaque("it is an object for MSVC's /GL; ask about the linked DLL or program")
		return nil
	}
	defer g.prepare()()
	f, err := openCOFF(g)
	if err != nil {
		return err
	}
	sections, err := f.readSections(g)
	if err != nil {
		return err
	}
	host := hostFile{sections: sections, isLinked: f.isLinked}
	host.deviceLinks = func() ([]uint64, error) { return f.deviceLinks(g, host.section(cudaWrappers)) }
	return r.host(g, host)
}

func openCOFF(g region) (f coffFile, err error) {
	const what, bigHeaderSize, symbolSize, bigSymbolSize = "the header of a Windows file", 56, 18, 20
	head, err := g.head(64)
	at := uint64(0)
	switch {
	case err != nil:
		return f, err
	case hasPrefix(head, anonymousMagic):
		h, err := g.read(0, bigHeaderSize, what)
		if err != nil {
			return f, err
		}
		return coffFile{sections: bigHeaderSize, count: h.u32(44), strings: h.u32(48) + h.u32(52)*bigSymbolSize}, nil
	case hasPrefix(head, peMagic) && len(head) == 64:
		f.isLinked, at = true, head.u32(60)+4
	}
	h, err := g.read(at, coffHeaderSize, what)
	if err != nil {
		return f, err
	}
	f.optional = at + coffHeaderSize
	f.sections, f.count, f.strings = f.optional+h.u16(16), h.u16(2), h.u32(8)+h.u32(12)*symbolSize
	return f, nil
}

// cutNames gives back the names that a linker has cut to 8 bytes.
var cutNames = [...][2]string{
	{".nv_fatb", linkedCUDA}, {"__nv_rel", relocatableCUDA}, {".nvFatBi", cudaWrappers},
	{".hip_fat", hipBundles}, {".hipFatB", hipWrappers}, {".kpackrf", kpackMarker}, {".llvm.of", llvmOffloading},
}

func (f coffFile) readSections(g region) (sections []section, err error) {
	table, err := g.read(f.sections, f.count*coffSectionSize, "the table of sections")
	for ; err == nil && len(table) > 0; table = table[coffSectionSize:] {
		s := section{address: table.u32(12), size: table.u32(16), offset: table.u32(20)}
		if s.isEmpty = s.offset == 0; !s.isEmpty {
			// Every section is checked, since no table at the end would show a cut.
			_, err = g.part(s.offset, s.size, "a section")
		}
		if used := table.u32(8); f.isLinked && used > 0 { // the rest is padding
			s.size = min(s.size, used)
		}
		if err == nil {
			s.name, err = f.sectionName(g, table[:8])
		}
		sections = append(sections, s)
	}
	return sections, err
}

func (f coffFile) sectionName(g region, field []byte) (string, error) {
	name := string(bytes.TrimRight(field, "\x00"))
	if offset, ok := numberAfter(name, "/"); ok {
		return g.text(f.strings+offset, "a section's name")
	}
	if digits, ok := strings.CutPrefix(name, "//"); ok {
		return g.text(f.strings+base64Number(digits), "a section's name")
	}
	for _, cut := range &cutNames {
		if name == cut[0] {
			return cut[1], nil
		}
	}
	return name, nil
}

// base64Number reads an offset that has too many decimal digits for a name.
func base64Number(digits string) (n uint64) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for _, digit := range digits {
		n = n<<6 | uint64(max(0, strings.IndexRune(alphabet, digit)))
	}
	return n
}

// deviceLinks is like that for ELF. A pointer in the file counts from the address that the file prefers.
func (f coffFile) deviceLinks(g region, wrappers *section) (addresses []uint64, err error) {
	const imageBase, size = 24, wrapperSize
	base, err := g.read(f.optional+imageBase, 8, "the header of a Windows file")
	if err != nil || wrappers == nil {
		return nil, err
	}
	records, err := g.read(wrappers.offset, wrappers.size, "the section "+wrappers.name)
	for ; err == nil && len(records) >= size; records = records[8:] {
		if hasPrefix(records[:4], wrapperMagic) && records.u32(4) == linkVersion {
			addresses = append(addresses, records.u64(8)-base.u64(0))
		}
	}
	slices.Sort(addresses)
	return addresses, err
}

// imports returns the DLLs that a linked file needs, with those that it loads at their first use.
func (f coffFile) imports(g region) (names []string, err error) {
	const wide, directories = 0x20b, 112
	h, err := g.read(f.optional, f.sections-f.optional, "the header of a Windows file")
	if err != nil || len(h) < directories || h.u16(0) != wide {
		return nil, err
	}
	sections, err := f.readSections(g)
	at := func(address uint64) region {
		for _, s := range sections {
			if address >= s.address && address-s.address < s.size {
				return g.from(s.offset + address - s.address)
			}
		}
		return g.from(g.size)
	}
	for _, table := range [...]struct{ directory, size, name int }{{1, 20, 12}, {13, 32, 4}} {
		place := directories + 8*table.directory
		if err != nil || place+8 > len(h) || h.u32(place) == 0 {
			continue
		}
		for rest := at(h.u32(place)); err == nil && len(names) < maxNeeded; rest = rest.from(uint64(table.size)) {
			var record fields
			if record, err = rest.read(0, uint64(table.size), "the table of imports"); err != nil || record.u32(table.name) == 0 {
				break
			}
			var name string
			name, err = at(record.u32(table.name)).text(0, "a DLL's name")
			names = append(names, name)
		}
	}
	return names, err
}

package binary

import (
	"bytes"
	"cmp"
	"debug/elf"
	"strconv"
	"strings"
)

// GCC links its images into ordinary data, and stripping removes their symbols.
// So here, and only in a file with GCC's table of offloaded code, magics are searched for.

const (
	gccTable    = ".gnu.offload_"
	gccPreamble = "// BEGIN PREAMBLE\n"
	searchStep  = 256 << 10
)

// gccImages adds what a linked file holds for nvptx and amdgcn, as one set.
func (r *reader) gccImages(g region, f hostFile) error {
	r.begin("offload table")
	first := len(r.found.Images)
	for _, s := range f.sections {
		if s.name != ".rodata" && s.name != ".data" && s.name != ".lrodata" && s.name != ".ldata" || s.isEmpty {
			continue
		}
		contents, err := g.part(s.offset, s.size, "the section "+s.name)
		if err == nil {
			err = r.gccPTX(contents)
		}
		if err == nil {
			err = r.gccCodeObjects(contents)
		}
		if err != nil {
			return err
		}
	}
	if len(r.found.Images) == first && !isHostOnly(g, f) {
		r.unread("GCC built it with offload regions, and offdrv finds no image for them; ask about the command that links it")
	}
	return nil
}

// isHostOnly reports whether a file calls libgomp and hands it no image, as after -foffload=disable.
func isHostOnly(g region, f hostFile) bool {
	s := f.section(".dynstr")
	if s == nil {
		return false
	}
	names, err := g.part(s.offset, s.size, "the section "+s.name)
	calls := func(function string) bool {
		at, indexErr := names.index(function)
		err = cmp.Or(err, indexErr)
		return at < names.size
	}
	hostOnly := (calls("GOMP_") || calls("GOACC_")) && !calls("GOMP_offload_register")
	return hostOnly && err == nil
}

// gccPTX adds the modules of PTX as one image. The driver links them all, so the highest target counts.
func (r *reader) gccPTX(g region) error {
	var highest region
	var total, top uint64
	err := g.search(gccPreamble, func(rest region) (uint64, error) {
		size, err := rest.index("\x00")
		if err != nil {
			return 0, err
		}
		rest.size = size
		arch, err := ptxTarget(rest)
		if capability, _ := strconv.ParseUint(strings.TrimPrefix(arch, "sm_"), 10, 16); capability > 0 {
			if total += size + 1; capability > top {
				highest, top = rest, capability
			}
		}
		return size, err
	})
	if err != nil || top == 0 {
		return err
	}
	if kind, err := r.payload(highest, r.targets.nvidia(top, "")); err != nil || kind == "" {
		return err
	}
	image := &r.found.Images[len(r.found.Images)-1]
	image.Bytes, image.Stored = total, total
	return nil
}

func (r *reader) gccCodeObjects(g region) error {
	return g.search(elfMagic, func(rest region) (uint64, error) {
		h, err := rest.head(elfHeaderSize)
		if err != nil || len(h) < elfHeaderSize || elf.Machine(h.u16(18)) != elf.EM_AMDGPU {
			return 0, err
		}
		table, tableSize := sectionTable(rest)
		object, err := rest.part(0, table+tableSize, "a code object") // lld puts the table last
		if err != nil {
			return 0, err
		}
		return object.size, r.codeObject(object)
	})
}

// search calls read with the rest of the region wherever a text stands. read returns how much to skip.
func (g region) search(text string, read func(region) (uint64, error)) error {
	for {
		at, err := g.index(text)
		if g = g.from(at); err != nil || g.size == 0 {
			return err
		}
		size, err := read(g)
		if err != nil {
			return err
		}
		g = g.from(max(size, 1))
	}
}

// index returns the offset of a text, or the region's size.
func (g region) index(text string) (uint64, error) {
	for at, step := uint64(0), 256; at < g.size; at, step = at+uint64(step), min(4*step, searchStep) {
		data, err := g.from(at).head(step + len(text))
		if i := bytes.Index(data, []byte(text)); i >= 0 || err != nil {
			return at + uint64(max(i, 0)), err
		}
	}
	return g.size, nil
}

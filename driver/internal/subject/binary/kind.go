package binary

import (
	"bytes"
	"debug/elf"
)

// A Kind says roughly what a file is, from its first bytes.
type Kind int

// The kinds.
const (
	NotBuilt Kind = iota
	Host          // an object, archive, library or program
	Bare          // a GPU binary or a container of them, with no host code
	// Intermediate is LLVM bitcode or SPIR-V. Compilers and graphics programs ship such files, and no GPU needs them.
	Intermediate
)

// KindOf tells a built file from any other. It is stricter than [Read], since
// it is for the files of a folder, most of which are something else.
func KindOf(head []byte) Kind {
	switch starts := func(magics ...string) bool { return hasPrefix(head, magics...) }; {
	case starts(elfMagic):
		if len(head) >= elfHeaderSize && isGPU(elf.Machine(fields(head).u16(18))) {
			return Bare
		}
		return Host
	case starts(archiveMagic, thinMagic), starts(machOMagics...), isWindows(head):
		return Host
	case starts(bundleMagic, offloadMagic, fatbinMagic), startsAsPTX(head):
		return Bare
	case starts(compressedMagic, kpackMagic) && len(head) > 5 && head[5] == 0: // the high byte of a version
		return Bare
	case starts(spirvMagic), starts(bitcodeMagics...):
		return Intermediate
	}
	return NotBuilt
}

func isGPU(m elf.Machine) bool { return m == elf.EM_AMDGPU || m == elf.EM_CUDA }

// startsAsPTX reports whether a text's first statement is PTX's. A source that only quotes PTX has another.
func startsAsPTX(head []byte) bool {
	for line := range bytes.Lines(bytes.TrimPrefix(head, []byte("\ufeff"))) {
		if line = bytes.TrimSpace(line); len(line) > 0 && !hasPrefix(line, "//") {
			return hasPrefix(line, ".version ", ".version\t") && bytes.Contains(head, []byte(".target"))
		}
	}
	return false
}

package binary

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"io"
)

const zstdMagic = "\x28\xb5\x2f\xfd"

// zstdFrame returns the frame at the start of a region, and checks that it can
// inflate to a size. It steps over the blocks of RFC 8878 and decodes none.
func zstdFrame(g region, size uint64) (region, error) {
	const what, maxBlock, repeated = "a zstd frame", 128 << 10, 1
	h, err := g.header(zstdMagic, 5, what)
	if err != nil {
		return g, err
	}
	single := uint64(h[4] >> 5 & 1)
	at := 5 + (1 - single) + [...]uint64{0, 1, 2, 4}[h[4]&3] // after the window and the dictionary
	width := [...]uint64{single, 2, 4, 8}[h[4]>>6]
	field, err := g.read(at, width, what)
	if err != nil {
		return g, err
	}
	stated := append(field, make(fields, 8)...).u64(0)
	if width == 2 {
		stated += 256
	}
	if width > 0 && stated != size {
		return g, g.damaged(0, "%s inflates to %d bytes, and its container says %d", what, stated, size)
	}
	at += width
	var least, most uint64
	for last := false; !last; most += maxBlock {
		block, err := g.read(at, 3, "a zstd block")
		if err != nil {
			return g, err
		}
		bits := append(block, 0).u32(0)
		stored := bits >> 3
		if bits>>1&3 == repeated {
			least, stored = least+stored, 1
		}
		if at, last = at+3+stored, bits&1 != 0; least > size {
			return g, g.damaged(0, "%s inflates to more than the %d bytes that its container says", what, size)
		}
	}
	if most < size {
		return g, g.damaged(0, "%s of %d bytes cannot inflate to %d", what, at, size)
	}
	return g.part(0, at+uint64(h[4]&4), what) // with its checksum
}

// newZstdReader inflates a frame with the standard library's decoder, which
// debug/elf links anyway and offers only for compressed sections. So the frame
// is presented as one. github.com/klauspost/compress would be plainer, but it
// builds CRC tables as the program starts, which costs every verb 0.2 ms.
func newZstdReader(frame region) (io.Reader, error) {
	const headerSize, sectionSize, compressionSize = 64, 64, 24
	wrapper := struct {
		Header      elf.Header64
		Sections    [2]elf.Section64
		Compression elf.Chdr64
	}{
		Header: elf.Header64{
			Ident:   [...]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT), 15: 0},
			Version: uint32(elf.EV_CURRENT), Shoff: headerSize, Shentsize: sectionSize, Shnum: 2,
		},
		Sections: [2]elf.Section64{1: {
			Type: uint32(elf.SHT_PROGBITS), Flags: uint64(elf.SHF_COMPRESSED), Off: headerSize + 2*sectionSize, Size: compressionSize + frame.size,
		}},
		Compression: elf.Chdr64{Type: uint32(elf.COMPRESS_ZSTD)},
	}
	prefix, err := binary.Append(nil, binary.LittleEndian, wrapper)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(prefixed{bytes.NewReader(prefix), frame})
	if err != nil {
		return nil, err
	}
	return file.Sections[1].Open(), nil
}

// Package made builds small files from the descriptions of their formats, for tests.
package made

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"debug/elf"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"
)

// An Item is a section of an ELF file, or a member of a package.
type Item struct {
	Name string
	Data []byte
}

// Text returns an item that holds a text.
func Text(name, text string) Item { return Item{name, []byte(text)} }

// A Dynamic is an entry of the dynamic segment whose value is a text.
type Dynamic struct {
	Tag  elf.DynTag
	Text string
}

// Library returns a shared library with nothing but needs.
func Library(needs ...Dynamic) []byte { return ELF(needs) }

// Program returns a program with nothing but needs.
func Program(needs ...Dynamic) []byte { return ELF(needs, Text(".interp", "/lib/ld.so\x00")) }

// ELF returns a linked file for x86-64. A section with nil data has no contents in the file.
func ELF(needs []Dynamic, sections ...Item) []byte {
	const headerSize, segmentSize, sectionSize, maxSegments = 64, 56, 64, 3
	file := make([]byte, headerSize+maxSegments*segmentSize)
	place := func(data []byte) uint64 {
		file = append(file, make([]byte, -len(file)&7)...)
		file = append(file, data...)
		return uint64(len(file) - len(data))
	}
	texts, entries := []byte{0}, []elf.Dyn64{}
	for _, d := range needs {
		entries = append(entries, elf.Dyn64{Tag: int64(d.Tag), Val: uint64(len(texts))})
		texts = append(texts, d.Text+"\x00"...)
	}
	dynamic := Bytes(append(entries, elf.Dyn64{Tag: int64(elf.DT_STRTAB), Val: place(texts)}, elf.Dyn64{}))
	segments := []elf.Prog64{{Type: uint32(elf.PT_DYNAMIC), Off: place(dynamic), Filesz: uint64(len(dynamic))}}
	segments = append(segments, elf.Prog64{Type: uint32(elf.PT_LOAD), Filesz: uint64(len(file))})

	names, table := []byte("\x00.shstrtab\x00"), make([]elf.Section64, 2)
	for _, s := range sections {
		header := elf.Section64{Name: uint32(len(names)), Type: uint32(elf.SHT_PROGBITS), Off: place(s.Data), Size: uint64(len(s.Data))}
		if s.Data == nil {
			header.Type, header.Size = uint32(elf.SHT_NOBITS), 4096
		}
		if s.Name == ".interp" {
			segments = append(segments, elf.Prog64{Type: uint32(elf.PT_INTERP)})
		}
		names, table = append(names, s.Name+"\x00"...), append(table, header)
	}
	table[1] = elf.Section64{Name: 1, Type: uint32(elf.SHT_STRTAB), Off: place(names), Size: uint64(len(names))}
	header := elf.Header64{
		Ident: [16]byte{0x7f, 'E', 'L', 'F', 2, 1, 1}, Type: uint16(elf.ET_DYN), Machine: uint16(elf.EM_X86_64), Version: 1, Ehsize: headerSize,
		Phoff: headerSize, Phentsize: segmentSize, Phnum: uint16(len(segments)),
		Shoff: place(Bytes(table)), Shentsize: sectionSize, Shnum: uint16(len(table)), Shstrndx: 1,
	}
	copy(file, Bytes(header, segments))
	return file
}

// Bytes joins texts and little-endian values of fixed sizes.
func Bytes(parts ...any) (data []byte) {
	for _, part := range parts {
		if text, ok := part.(string); ok {
			data = append(data, text...)
		} else {
			data, _ = binary.Append(data, binary.LittleEndian, part)
		}
	}
	return data
}

// Zip returns a zip file as a writer that cannot seek makes it: each member's sizes follow its content.
func Zip(method uint16, members ...Item) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, m := range members {
		w, _ := z.CreateHeader(&zip.FileHeader{Name: m.Name, Method: method})
		w.Write(m.Data)
	}
	z.Close()
	return out.Bytes()
}

// ZipStating returns a zip file of one stored member, whose header states a size.
func ZipStating(size uint64, m Item) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	w, _ := z.CreateRaw(&zip.FileHeader{Name: m.Name, CRC32: crc32.ChecksumIEEE(m.Data), CompressedSize64: uint64(len(m.Data)), UncompressedSize64: size})
	w.Write(m.Data)
	z.Close()
	return out.Bytes()
}

// Tar returns a tar file.
func Tar(members ...Item) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, m := range members {
		w.WriteHeader(&tar.Header{Name: m.Name, Size: int64(len(m.Data)), Mode: 0o644})
		w.Write(m.Data)
	}
	w.Close()
	return out.Bytes()
}

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	w.Write(data)
	w.Close()
	return out.Bytes()
}

// Zstd compresses data.
func Zstd(data []byte) []byte {
	w, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	return w.EncodeAll(data, nil)
}

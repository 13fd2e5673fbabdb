package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"slices"
)

// packProgram makes a WebAssembly module small. It is compressed here, and inflated
// by the page, because a plain static server compresses nothing.
func packProgram(module []byte) ([]byte, error) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err := w.Write(withOneSegment(module))
	err = cmp.Or(err, w.Close())
	return packed.Bytes(), err
}

// withOneSegment joins the data segments of a module that Go's linker wrote. The linker leaves
// out runs of zeros, and the addresses of its 100,000 segments compress far worse than the zeros do.
func withOneSegment(module []byte) []byte {
	const headerSize, dataSection = 8, 11
	joined := slices.Clone(module[:headerSize])
	for r := bytes.NewBuffer(module[headerSize:]); r.Len() > 0; {
		id := r.Next(1)[0]
		body := r.Next(number(r))
		if id == dataSection {
			// One segment, for memory 0, at "i32.const 0; end".
			body = appendSized([]byte{1, 0, 0x41, 0, 0x0b}, memoryOf(bytes.NewBuffer(body)))
		}
		joined = appendSized(append(joined, id), body)
	}
	return joined
}

// memoryOf returns the memory that a data section describes.
func memoryOf(section *bytes.Buffer) (memory []byte) {
	for range number(section) {
		section.Next(2) // memory 0, and i32.const
		address := number(section)
		section.Next(1) // end
		data := section.Next(number(section))
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory
}

// number reads an LEB128 number that is not negative.
func number(r *bytes.Buffer) int {
	n, _ := binary.ReadUvarint(r) // the linker's output is whole
	return int(n)
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

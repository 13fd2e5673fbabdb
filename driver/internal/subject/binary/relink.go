package binary

import (
	"debug/elf"
	"slices"
)

// A program that nvcc device-linked keeps its relocatable code, and hands it to
// the driver, which links it again if the linked code does not fit the GPU.

const (
	linkedCUDA      = ".nv_fatbin"
	relocatableCUDA = "__nv_relfatbin"
)

// consumed reads relocatable code that a device link has already taken.
func (r *reader) consumed(g region) error {
	first, containers := len(r.found.Images), r.containers
	err := r.fatBinaries(g)
	r.found.Consumed = append(r.found.Consumed, r.found.Images[first:]...)
	r.found.Images, r.containers = r.found.Images[:first], containers
	return err
}

// linkedFatBinaries reads a program's fat binaries, and marks those that a device link made.
func (r *reader) linkedFatBinaries(g region, address uint64, deviceLinks func() ([]uint64, error)) error {
	addresses, err := deviceLinks()
	if err != nil {
		return err
	}
	base := address - g.start
	return g.each(func(g region) (uint64, error) {
		r.begin("fat binary")
		first := len(r.found.Images)
		size, err := r.fatBinary(g)
		for i := range r.found.Images[first:] {
			_, r.found.Images[first+i].Linked = slices.BinarySearch(addresses, base+g.start)
		}
		return size, err
	})
}

// deviceLinks returns the addresses in the wrappers that CUDA's fatbinary_section.h gives to links, in order.
func deviceLinks(file region, f *elf.File) (addresses []uint64, err error) {
	const size, linkVersion, pointer = 24, 2, 8 // a relocation has the same size
	segment, unset := f.Section(cudaWrappers), map[uint64]bool{}
	err = eachRecord(file, segment, size, func(at uint64, wrapper fields) {
		if wrapper.u32(4) == linkVersion && wrapper.u64(pointer) == 0 {
			unset[segment.Addr+at+pointer] = true
		} else if wrapper.u32(4) == linkVersion {
			addresses = append(addresses, wrapper.u64(pointer))
		}
	})
	// lld leaves a pointer to the loader.
	if len(unset) > 0 && err == nil {
		err = eachRecord(file, f.Section(".rela.dyn"), size, func(_ uint64, relocation fields) {
			if unset[relocation.u64(0)] {
				addresses = append(addresses, relocation.u64(16))
			}
		})
	}
	slices.Sort(addresses)
	return addresses, err
}

// eachRecord visits the records of a section, which may be absent, a batch at a time.
func eachRecord(file region, s *elf.Section, size uint64, visit func(offset uint64, record fields)) error {
	if s == nil || s.Type == elf.SHT_NOBITS {
		return nil
	}
	g, err := file.part(s.Offset, s.FileSize, "the section "+s.Name)
	for at := uint64(0); err == nil && g.size-at >= size; {
		var batch fields
		for batch, err = g.from(at).head(int(size) << 10); err == nil && uint64(len(batch)) >= size; batch = batch[size:] {
			visit(at, batch)
			at += size
		}
	}
	return err
}

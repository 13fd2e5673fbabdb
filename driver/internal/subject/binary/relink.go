package binary

import (
	"debug/elf"
	"slices"
	"strconv"
	"strings"
)

// A program that nvcc device-linked keeps its relocatable code, and hands it to
// the driver, which links it again if the linked code does not fit the GPU.

const (
	linkedCUDA      = ".nv_fatbin"
	relocatableCUDA = "__nv_relfatbin"
	moduleIDs       = "__nv_module_id"
)

// Each fat binary has a wrapper in .nvFatBinSegment, whose version shows whether a device link made it.
const (
	wrapperSize = 24
	linkVersion = 2
)

// consumed reads relocatable code that a device link has already taken.
func (r *reader) consumed(g region) error {
	first, containers := len(r.found.Images), r.containers
	err := g.each(func(g region) (uint64, error) {
		r.begin("relocatable fat binary")
		return r.fatBinary(g)
	})
	r.found.Consumed = append(r.found.Consumed, r.found.Images[first:]...)
	r.found.Images, r.containers = r.found.Images[:first], containers
	return err
}

// relocatable reads code that awaits a device link.
func (r *reader) relocatable(g region) error {
	first := len(r.found.Images)
	err := r.fatBinaries(g)
	for i := range r.found.Images[first:] {
		r.found.Images[first+i].NeedsLink = true
	}
	return err
}

// forgetEmptyLinks takes the results of device links from the emptied fat binaries. A link that
// is asked only for PTX leaves one with no image, and that is no fault.
func (r *reader) forgetEmptyLinks(g region, f hostFile) error {
	s, wrappers := f.section(linkedCUDA), f.section(cudaWrappers)
	if len(r.emptiedAt) == 0 || s == nil || wrappers == nil {
		return nil
	}
	links, err := f.deviceLinks()
	isLink := func(end uint64) bool {
		_, found := slices.BinarySearch(links, s.address+end-fatbinHeaderSize-(g.start+s.offset))
		return found
	}
	if !f.isLinked {
		// An object has no addresses yet, but that of "nvcc -dlink" has just one wrapper.
		var wrapper fields
		wrapper, err = g.read(wrappers.offset, min(wrappers.size, 2*wrapperSize), "the section "+wrappers.name)
		isLink = func(uint64) bool { return len(wrapper) == wrapperSize && wrapper.u32(4) == linkVersion }
	}
	own := len(r.found.Emptied) - len(r.emptiedAt)
	names := slices.Clone(r.found.Emptied[own:])
	r.found.Emptied = r.found.Emptied[:own]
	for i, end := range r.emptiedAt {
		if !isLink(end) {
			r.found.Emptied = append(r.found.Emptied, names[i])
		}
	}
	return err
}

// matchModules compares the relocatable sources of a host's file with those that its device links
// took. nvcc lists the ID of each source, and each link lists "def ID". The file's images start at first.
func (r *reader) matchModules(g region, f hostFile, first int) {
	const maxList = 16 << 20
	s := f.section(moduleIDs)
	isResult := !f.isLinked && f.section(linkedCUDA) != nil && f.section(relocatableCUDA) == nil
	if s == nil || s.isEmpty || !isResult && !(f.isLinked && f.has(relocatableCUDA)) {
		return
	}
	list, _ := g.read(s.offset, min(s.size, maxList), "")
	var sources []string
	taken := map[string]bool{}
	for id := range strings.SplitSeq(string(list), "\x00") {
		if linked, ok := strings.CutPrefix(id, "def "); ok {
			taken[linked] = true
		} else if id != "" && id != "__NV_MODULE_ID" { // which stands for code that is not relocatable
			sources = append(sources, id)
		}
	}
	if isResult && len(taken) > 0 {
		for i := range r.found.Images[first:] {
			r.found.Images[first+i].Linked = true
		}
	}
	for _, id := range sources {
		if f.isLinked && !taken[id] {
			r.found.Unlinked = append(r.found.Unlinked, sourceOfModule(id))
		}
	}
}

// sourceOfModule returns "k.cu" for "_3fea1a49_4_k_cu_K": a hash, a length, and the name with "_" for each sign.
func sourceOfModule(id string) string {
	if parts := strings.SplitN(id, "_", 4); len(parts) == 4 {
		if length, err := strconv.Atoi(parts[2]); err == nil && length > 0 && length <= len(parts[3]) {
			name := parts[3][:length]
			if dot := strings.LastIndex(name, "_"); dot >= 0 {
				return name[:dot] + "." + name[dot+1:]
			}
		}
	}
	return "the module " + id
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
	const size, pointer = wrapperSize, 8 // a relocation has the same size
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

package binary

import (
	"slices"
	"strings"
)

// The sections that hold or point at GPU code.
const (
	hipBundles     = ".hip_fatbin"
	hipWrappers    = ".hipFatBinSegment"
	cudaWrappers   = ".nvFatBinSegment"
	llvmOffloading = ".llvm.offloading"
)

// A hostFile is an object, library or program of Linux or Windows.
type hostFile struct {
	sections []section
	isLinked bool
	// deviceLinks returns the addresses of the fat binaries that a device link made.
	deviceLinks func() ([]uint64, error)
}

type section struct {
	name                  string
	address, offset, size uint64
	isEmpty               bool // it has a size, and no bytes in the file
}

func (f hostFile) section(name string) *section {
	if i := slices.IndexFunc(f.sections, func(s section) bool { return s.name == name }); i >= 0 {
		return &f.sections[i]
	}
	return nil
}

// has reports whether a section with contents has a name that starts with a prefix.
func (f hostFile) has(prefix string) bool {
	return slices.ContainsFunc(f.sections, func(s section) bool { return strings.HasPrefix(s.name, prefix) && s.size > 0 && !s.isEmpty })
}

func (r *reader) host(g region, f hostFile) error {
	containers, first := r.containers, len(r.found.Images)
	r.emptiedAt = nil
	if err := r.sections(g, f); err != nil {
		return err
	}
	if err := r.forgetEmptyLinks(g, f); err != nil {
		return err
	}
	r.matchModules(g, f, first)
	switch {
	case f.has(gccTable + "lto_"):
		r.unread("it holds GCC's own form of offload code, whose GPUs the link picks; ask about the linked program or library")
	case f.has(gccTable):
		return r.gccImages(g, f)
	case r.containers > containers || f.has(kpackMarker):
	case slices.ContainsFunc([]string{hipWrappers, cudaWrappers, "llvm_offload_entries", "omp_offloading_entries", ".omp_offloading.entries"}, f.has):
		r.unread("it refers to GPU code that is in another file or in no section that offdrv knows; ask about the command that compiles it")
	case f.has(".gnu.lto_"):
		r.opaque("it is a GCC object for -flto; ask about the linked library or program")
	}
	return nil
}

func (r *reader) sections(g region, f hostFile) error {
	relinks := f.isLinked && f.section(linkedCUDA) != nil && f.section(relocatableCUDA) != nil
	isSplit := f.has(kpackMarker)
	legacySet := "" // the sections of one legacy -fgpu-rdc object are one set
	for _, s := range f.sections {
		var read func(region) error
		id, isLegacy := strings.CutPrefix(s.name, bundleMagic)
		switch {
		case s.name == kpackMarker:
			read = r.kpackRef
		case s.name == hipBundles && !isSplit:
			read = r.bundles
		case s.name == llvmOffloading || s.name == llvmOffloading+".relocatable":
			read = r.offloadBinaries
		case s.name == relocatableCUDA && relinks:
			read = r.consumed
		case s.name == linkedCUDA && relinks:
			read = func(contents region) error { return r.linkedFatBinaries(contents, s.address, f.deviceLinks) }
		case s.name == relocatableCUDA:
			read = r.relocatable
		case s.name == linkedCUDA:
			read = r.fatBinaries
		case isLegacy:
			read = func(g region) error { return r.legacySection(g, id, &legacySet) }
		default:
			continue
		}
		if s.isEmpty {
			r.opaque("its section %s has no contents, as in a separate debug file; ask about the library or program itself", s.name)
			continue
		}
		contents, err := g.part(s.offset, s.size, "the section "+s.name)
		if err == nil {
			err = read(contents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) legacySection(g region, id string, set *string) error {
	t, device := r.targets.bundled(id)
	if !device {
		return nil
	}
	if *set == "" {
		r.begin("bundle")
		*set = r.source
	}
	r.source = *set
	_, err := r.payload(g, t)
	return err
}

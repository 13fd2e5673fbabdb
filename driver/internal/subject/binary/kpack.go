package binary

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tinylib/msgp/msgp"

	"github.com/offdrv/offdrv/planner"
)

// ROCm's kpack moves the code objects of libraries into one archive for each arch.

const (
	kpackMagic  = "KPAK"
	kpackMarker = ".rocm_kpack_ref"
	maxKpackMap = 8 << 20
)

// A KpackRef is what a split library keeps in place of its images.
type KpackRef struct {
	// Name is the library's key in the archives. Each bundle adds '#' and its number.
	Name string
	// Paths lead to the archives from the library's folder. @GFXARCH@ stands for an arch.
	Paths []string
}

func (r *reader) kpackRef(g region) error {
	marker, err := g.messagePack("kpack's marker")
	if err != nil {
		return err
	}
	ref := new(KpackRef)
	ref.Name, _ = marker["kernel_name"].(string)
	paths, _ := marker["kpack_search_paths"].([]any)
	for _, path := range paths {
		if path, ok := path.(string); ok {
			ref.Paths = append(ref.Paths, path)
		}
	}
	if ref.Name == "" {
		return g.damaged(0, "kpack's marker names no library")
	}
	if r.member != "" {
		r.unread("its code is in .kpack files; ask about the linked library")
	} else {
		r.found.Kpack = ref
	}
	return nil
}

// kpack reads an archive's index. The Source of each image is its key there.
func (r *reader) kpack(g region) error {
	const what, headerSize = "a .kpack file", 16
	h, err := g.header(kpackMagic, headerSize, what)
	if err != nil {
		return err
	} else if h.u32(4) != 1 {
		return fmt.Errorf("it is %s of version %d; offdrv reads version 1", what, h.u32(4))
	}
	index, err := g.from(max(headerSize, h.u64(8))).messagePack("the index")
	if err != nil {
		return err
	}
	toc, ok := index["toc"].(map[string]any)
	if !ok {
		return g.damaged(h.u64(8), "the index has no table of contents")
	}
	r.found.IsKpack = r.member == ""
	first := len(r.found.Images)
	for _, key := range slices.Sorted(maps.Keys(toc)) {
		r.source = key
		archs, _ := toc[key].(map[string]any)
		for _, arch := range slices.Sorted(maps.Keys(archs)) {
			entry, _ := archs[arch].(map[string]any)
			if err := r.add(planner.Code, r.targets.get(amdTriple, arch), sizeOf(entry["original_size"])); err != nil {
				return err
			}
		}
	}
	shareStored(r.found.Images[first:], g.size)
	return nil
}

// sizeOf reads a number, which MessagePack may store with or without a sign.
func sizeOf(value any) uint64 {
	if n, ok := value.(int64); ok {
		return uint64(max(n, 0))
	}
	n, _ := value.(uint64)
	return n
}

// messagePack decodes the map at the start of a region.
func (g region) messagePack(what string) (map[string]any, error) {
	if g.size > maxKpackMap {
		return nil, fmt.Errorf("%s has more than %d MiB, which is offdrv's limit", what, maxKpackMap>>20)
	}
	data, err := g.head(maxKpackMap)
	if err != nil {
		return nil, err
	}
	// Skip checks every count against the data, before the decoder allocates by it.
	var decoded map[string]any
	if _, err = msgp.Skip(data); err == nil {
		decoded, _, err = msgp.ReadMapStrIntfBytes(data, nil)
	}
	if err != nil {
		return nil, g.damaged(0, "%s is no map of MessagePack", what)
	}
	return decoded, nil
}

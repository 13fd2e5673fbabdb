package binary

import (
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/planner"
)

// Clang's offload bundles, which HIP uses.
const (
	bundleMagic     = "__CLANG_OFFLOAD_BUNDLE__"
	compressedMagic = "CCOB"
)

func (r *reader) bundles(g region) error { return g.each(r.anyBundle) }

func (r *reader) anyBundle(g region) (uint64, error) {
	head, err := g.head(len(compressedMagic))
	if err != nil {
		return 0, err
	}
	r.begin("bundle")
	if string(head) == compressedMagic {
		return r.compressedBundle(g)
	}
	return r.bundle(g)
}

// A bundleEntry is the record of one image.
type bundleEntry struct {
	id      string
	payload region
}

// bundle reads a plain bundle. It has no size, and ends with its last record or image.
func (r *reader) bundle(g region) (end uint64, err error) {
	// All records come before any image, so that a stream is read forwards.
	entries, end, err := bundleEntries(g)
	for i := 0; i < len(entries) && err == nil; i++ {
		payload := entries[i].payload
		switch t, device := r.targets.bundled(entries[i].id); {
		case !device || payload.size == 0:
		case r.canReach(payload):
			_, err = r.payload(payload, t)
		case !r.isBare || strings.HasPrefix(entries[i].id, "hipv4-"):
			err = r.add(loadableKind(t), t, payload.size)
		default:
			r.tooDeep(t)
		}
	}
	return end, err
}

func bundleEntries(g region) (entries []bundleEntry, end uint64, err error) {
	const headerSize, recordSize, maxEntries = 32, 24, 10_000
	h, err := g.header(bundleMagic, headerSize, "a bundle")
	if err != nil {
		return nil, 0, err
	}
	count := h.u64(24)
	if count > min(g.size/recordSize, maxEntries) {
		return nil, 0, g.damaged(24, "a bundle of at most %d bytes cannot have %d entries", g.size, count)
	}
	at := uint64(headerSize)
	for range count {
		record, err := g.read(at, recordSize, "a bundle's record")
		if err != nil {
			return nil, 0, err
		}
		offset, size, length := record.u64(0), record.u64(8), record.u64(16)
		if length == 0 || length > maxName {
			return nil, 0, g.damaged(at, "an ID cannot have %d bytes", length)
		}
		id, err := g.read(at+recordSize, length, "an ID")
		if err != nil {
			return nil, 0, err
		}
		payload, err := g.part(offset, size, "a bundle's image")
		if err != nil {
			return nil, 0, err
		}
		entries = append(entries, bundleEntry{string(id), payload})
		at, end = at+recordSize+length, max(end, offset+size)
	}
	return entries, max(at, end), nil
}

// loadableKind gives the kind of an image in a program's section, or with the ID "hipv4". Both
// say that HIP's runtime loads it, and that takes one kind for each target.
func loadableKind(t target) planner.ImageKind {
	if t.Triple.IsSPIRV() {
		return planner.SPIRV
	}
	return planner.Code
}

// compressedBundle reads a bundle that inflates to a plain one.
func (r *reader) compressedBundle(g region) (uint64, error) {
	const what = "a compressed bundle"
	h, err := g.header(compressedMagic, 32, what)
	if err != nil {
		return 0, err
	}
	var total, size, start uint64
	version, method := h.u16(4), h.u16(6)
	switch version {
	case 1: // it ends where its stream ends
		total, size, start = g.size, h.u32(8), 20
	case 2:
		total, size, start = h.u32(8), h.u32(12), 24
	case 3:
		total, size, start = h.u64(8), h.u64(16), 32
	}
	if start == 0 || method > 1 {
		return 0, fmt.Errorf("%s at byte %d has version %d and method %d; offdrv reads versions 1 to 3, with zlib or zstd", what, g.start, version, method)
	}
	whole, err := g.part(0, total, what)
	if err != nil {
		return 0, err
	}
	s, err := openStream(whole.from(start), method == 1, nil, size)
	if err != nil {
		return 0, err
	}
	defer s.close()
	first := len(r.found.Images)
	if _, err := r.bundle(r.region(s, size)); err != nil {
		return 0, s.blame(err)
	}
	if version == 1 {
		total, err = s.length()
		total += start
	} else {
		err = s.checkEnd()
	}
	shareStored(r.found.Images[first:], total)
	return total, s.blame(err)
}

// shareStored divides the bytes of compressed data among its images, in proportion to their sizes.
func shareStored(images []Image, stored uint64) {
	var total float64
	for _, image := range images {
		total += float64(image.Bytes)
	}
	var sum float64
	var given uint64
	for i, image := range images {
		sum += float64(image.Bytes)
		upTo := uint64(float64(stored) * (sum / max(total, 1)))
		images[i].Stored, given = upTo-given, upTo
	}
}

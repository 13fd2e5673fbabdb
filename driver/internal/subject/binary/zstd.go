package binary

import (
	"bytes"
	"io"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const zstdMagic = "\x28\xb5\x2f\xfd"

// A zstdFrame inflates one frame at the start of a region. It hands the decoder
// a block at a time, since a container may not say where the frame ends.
type zstdFrame struct {
	*zstd.Decoder
	source      region
	size        uint64 // what the container says that it inflates to
	hasChecksum bool

	given, next uint64 // the offsets up to which the decoder has read, and of the next block
	ended       bool
	min, max    uint64 // what the blocks so far can inflate to
}

var zstdDecoders sync.Pool

func openZstd(g region, size uint64) (*zstdFrame, error) {
	head, err := g.head(zstd.HeaderMaxSize)
	if err != nil {
		return nil, err
	}
	var h zstd.Header
	if err := h.Decode(head); err != nil || h.Skippable {
		return nil, g.damaged(0, "a zstd frame should start here")
	}
	if h.HasFCS && h.FrameContentSize != size {
		return nil, g.damaged(0, "a zstd frame inflates to %d bytes, and its container says %d", h.FrameContentSize, size)
	}
	f := &zstdFrame{source: g, size: size, hasChecksum: h.HasCheckSum, given: uint64(h.HeaderSize), next: uint64(h.HeaderSize)}
	// Clang asks for a window as large as the bundle. No match can reach further back than what is inflated.
	if max(h.WindowSize, h.FrameContentSize) > maxInflated {
		const checksumFlag, minWindowBits = 4, 10
		head = append([]byte(zstdMagic), head[4]&checksumFlag, byte(bits.TrailingZeros(maxInflated)-minWindowBits)<<3)
	} else {
		head = head[:h.HeaderSize]
	}
	if f.Decoder, _ = zstdDecoders.Get().(*zstd.Decoder); f.Decoder == nil {
		if f.Decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)); err != nil {
			return nil, err
		}
	}
	return f, f.Reset(io.MultiReader(bytes.NewReader(head), zstdBlocks{f}))
}

func (f *zstdFrame) close() {
	if f.Reset(nil) == nil {
		zstdDecoders.Put(f.Decoder)
	}
}

// step passes the header of one block (RFC 8878).
func (f *zstdFrame) step() error {
	const headerSize, checksumSize, maxBlock, repeated = 3, 4, 128 << 10, 1
	block, err := f.source.read(f.next, headerSize, "a zstd block")
	if err != nil {
		return err
	}
	header := append(block, 0).u32(0)
	stored := header >> 3
	if header>>1&3 == repeated {
		f.min, stored = f.min+stored, 1
	}
	f.ended = header&1 != 0
	if f.ended && f.hasChecksum {
		stored += checksumSize
	}
	_, err = f.source.part(f.next+headerSize, stored, "a zstd block")
	f.next, f.max = f.next+headerSize+stored, f.max+maxBlock
	return err
}

// skipRest finds the frame's end without decoding, and checks that it can inflate to its size.
func (f *zstdFrame) skipRest() error {
	for !f.ended && f.min <= f.size {
		if err := f.step(); err != nil {
			return err
		}
	}
	switch {
	case f.min > f.size:
		return f.source.damaged(0, "a zstd frame inflates to more than the %d bytes that its container says", f.size)
	case f.max < f.size:
		return f.source.damaged(0, "a zstd frame of %d bytes cannot inflate to %d", f.next, f.size)
	}
	return nil
}

// zstdBlocks reads a frame's blocks, and nothing after them.
type zstdBlocks struct{ f *zstdFrame }

func (b zstdBlocks) Read(p []byte) (int, error) {
	f := b.f
	if f.given == f.next {
		if f.ended {
			return 0, io.EOF
		}
		if err := f.step(); err != nil {
			return 0, err
		}
	}
	n, err := f.source.ReadAt(p[:min(uint64(len(p)), f.next-f.given)], int64(f.given))
	f.given += uint64(n)
	return n, err
}

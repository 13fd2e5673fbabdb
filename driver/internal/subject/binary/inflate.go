package binary

import (
	"bufio"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"
)

// shallow is how far compressed data is inflated for no more than a look at an
// image, or to check its size.
const shallow = 256 << 10

// A stream is compressed data, which is inflated only as far as it is read.
type stream struct {
	source   region
	inflater io.Reader
	zstd     *zstdFrame    // nil for zlib
	buffered *bufio.Reader // what zlib reads from; nil for zstd
	input    *io.SectionReader
	size     uint64 // what the container says that it inflates to
	inflated []byte
}

// openStream starts to inflate data whose offsets count a header that is not compressed.
func openStream(source region, isZstd bool, header []byte, size uint64) (s *stream, err error) {
	if err := source.work.spend(workPerDecoder); err != nil {
		return nil, err
	}
	if size < uint64(len(header)) || size > 1<<40 {
		return nil, source.damaged(0, "it cannot inflate to %d bytes", size)
	}
	s = &stream{source: source, size: size, inflated: slices.Clone(header)}
	size -= uint64(len(header))
	if isZstd {
		if s.zstd, err = openZstd(source, size); err != nil {
			return nil, err
		}
		s.inflater = s.zstd
		return s, nil
	}
	const bestRatio = 1032 // of deflate
	if size/bestRatio > source.size {
		return nil, source.damaged(0, "%d bytes cannot inflate to %d", source.size, size)
	}
	s.input = io.NewSectionReader(source, 0, int64(source.size))
	s.buffered = bufio.NewReader(s.input)
	s.inflater, err = zlib.NewReader(s.buffered)
	return s, s.blame(err)
}

// close lets a later stream reuse the decoder's memory. It is optional.
func (s *stream) close() {
	if s.zstd != nil {
		s.zstd.close()
	}
}

// blame places an error in the file, since its own offsets count inflated bytes.
func (s *stream) blame(err error) error {
	if err == nil || errors.Is(err, errTooMuchWork) {
		return err
	}
	return fmt.Errorf("in the compressed data at byte %d: %w", s.source.start, err)
}

// isWithinWindow reports whether the start of the region can be inflated at all.
func (g region) isWithinWindow() bool {
	_, compressed := g.data.(*stream)
	return !compressed || g.start+namingBytes <= maxInflated
}

// canReach reports whether to inflate as far as the start of a bundle's image. A library
// can inflate to gigabytes, so only its first bundles are looked into deeply.
func (r *reader) canReach(g region) bool {
	s, compressed := g.data.(*stream)
	if !compressed || g.start <= shallow {
		return true
	}
	if !g.isWithinWindow() || !r.isBare && r.inflatedDeeply >= maxInflated {
		return false
	}
	r.inflatedDeeply += g.start - min(g.start, uint64(len(s.inflated)))
	return true
}

func (r *reader) tooDeep(t target) {
	r.unread("its image for %s lies more than %d MiB into compressed data, so its kind is not known", t, maxInflated>>20)
}

var errShortStream = errors.New("it is cut off, or inflates to less than its header says")

// ReadAt reads inflated bytes.
func (s *stream) ReadAt(p []byte, offset int64) (int, error) {
	have, want := len(s.inflated), offset+int64(len(p))
	if want > maxInflated {
		return 0, fmt.Errorf("its records lie past the first %d MiB, which is offdrv's limit", maxInflated>>20)
	}
	if more := int(want) - have; more > 0 {
		if err := s.source.work.spend(uint64(more)); err != nil {
			return 0, err
		}
		s.inflated = slices.Grow(s.inflated, more)[:want]
		if _, err := io.ReadFull(s.inflater, s.inflated[have:]); err == io.EOF || err == io.ErrUnexpectedEOF {
			return 0, errShortStream
		} else if err != nil {
			return 0, err
		}
	}
	return copy(p, s.inflated[offset:]), nil
}

// checkEnd requires a stream to have the size that its container says, as far as that is cheap to check.
func (s *stream) checkEnd() error {
	if s.size <= shallow {
		return s.finish()
	}
	if s.zstd != nil {
		return s.zstd.skipRest()
	}
	return nil
}

// finish inflates the rest, and keeps none of it.
func (s *stream) finish() error {
	left := s.size - uint64(len(s.inflated))
	if err := s.source.work.spend(left); err != nil {
		return err
	}
	switch n, err := io.CopyN(io.Discard, s.inflater, int64(left)+1); {
	case err == nil:
		return fmt.Errorf("it inflates to more than the %d bytes that its header says", s.size)
	case err != io.EOF && err != io.ErrUnexpectedEOF:
		return err
	case uint64(n) < left || err == io.ErrUnexpectedEOF:
		return errShortStream
	}
	return nil
}

// length returns the compressed size. Only inflating it all finds that of zlib.
func (s *stream) length() (uint64, error) {
	if s.zstd != nil {
		err := s.checkEnd()
		return s.zstd.next, err
	}
	err := s.finish()
	taken, seekErr := s.input.Seek(0, io.SeekCurrent)
	return uint64(taken) - uint64(s.buffered.Buffered()), cmp.Or(err, seekErr)
}

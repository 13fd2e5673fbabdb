// Package tape reads a stream by offset, in little memory and with no temporary file.
//
// A tape holds the last bytes that it has read, and the pages that it was told
// to keep. To reach any other byte behind it, it starts the stream again. So the
// answer is always right, and only the time depends on what was kept.
package tape

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// Window is how far a reader can go back at no cost.
const Window = 8 << 20

const (
	pageSize  = 256
	maxPages  = 32 << 20 / pageSize
	maxStep   = 128 << 10 // of one read from the stream
	maxPasses = 16
)

var (
	errBehind    = errors.New("the stream has passed this place")
	errPipe      = errors.New("it must be read twice, which a pipe does not allow; save it to a file")
	errScattered = errors.New("it must be inflated more than 16 times, which is offdrv's limit; unpack it")
)

// A Tape is an [io.ReaderAt] for one goroutine.
type Tape struct {
	stream io.Reader
	again  func() (io.Reader, error)
	passes int
	err    error // that ended the stream

	ring *[Window]byte // the byte at an offset is at that offset modulo Window
	end  int64         // how much of the stream has been read

	pages   map[int64][]byte // by their offset
	order   []int64          // in which they were kept
	keeping bool
}

var rings = sync.Pool{New: func() any { return new([Window]byte) }}

// New returns the tape of a stream. again returns the same stream from its start, and is nil for a pipe.
func New(stream io.Reader, again func() (io.Reader, error)) *Tape {
	return &Tape{stream: stream, again: again, ring: rings.Get().(*[Window]byte), pages: map[int64][]byte{}}
}

// Close gives the tape's memory back. It does not close the stream.
func (t *Tape) Close() {
	rings.Put(t.ring)
	t.ring = nil
}

// Oldest returns the first offset that the window still holds.
func (t *Tape) Oldest() int64 { return max(0, t.end-Window) }

// Size reads the stream to its end, and returns its length.
func (t *Tape) Size() (int64, error) {
	for t.err == nil {
		t.step()
	}
	if t.err != io.EOF {
		return t.end, t.err
	}
	return t.end, nil
}

// Keep keeps all that is read during a call, as far as memory allows. Such reads
// only prepare for later ones, so they fail rather than start the stream again.
func (t *Tape) Keep(read func()) {
	t.keeping = true
	read()
	t.keeping = false
}

// Mark returns a function that drops the pages which are kept from now on.
func (t *Tape) Mark() (drop func()) {
	n := len(t.order)
	return func() {
		for _, start := range t.order[n:] {
			delete(t.pages, start)
		}
		t.order = t.order[:n]
	}
}

// ReadAt reads bytes at any offset.
func (t *Tape) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		data, err := t.bytesAt(offset + int64(n))
		if err != nil {
			return n, err
		}
		n += copy(p[n:], data)
	}
	return n, nil
}

// bytesAt returns at least one byte, starting at an offset.
func (t *Tape) bytesAt(offset int64) ([]byte, error) {
	inPage := offset % pageSize
	start := offset - inPage
	page, kept := t.pages[start]
	if !kept {
		data, err := t.windowAt(start)
		if err != nil {
			return nil, err
		}
		if page = data; t.keeping && len(t.pages) < maxPages {
			page = bytes.Clone(data[:min(len(data), pageSize)])
			t.pages[start], t.order = page, append(t.order, start)
		}
	}
	if int64(len(page)) <= inPage {
		return nil, t.pastEnd()
	}
	return page[inPage:], nil
}

// windowAt moves the window over a whole page, and returns what it holds from the page's start.
func (t *Tape) windowAt(start int64) ([]byte, error) {
	if start < t.Oldest() {
		if err := t.rewind(); err != nil {
			return nil, err
		}
	}
	for t.end < start+pageSize && t.err == nil {
		t.step()
	}
	if start >= t.end {
		return nil, t.err
	}
	at := start % Window
	return t.ring[at:min(at+t.end-start, Window)], nil
}

func (t *Tape) pastEnd() error {
	if t.err == nil { // the short page is from an earlier pass
		return io.EOF
	}
	return t.err
}

func (t *Tape) step() {
	at := t.end % Window
	var n int
	n, t.err = t.stream.Read(t.ring[at:min(at+maxStep, Window)])
	t.end += int64(n)
}

func (t *Tape) rewind() error {
	switch {
	case t.keeping:
		return errBehind
	case t.again == nil:
		return errPipe
	case t.passes == maxPasses-1:
		return errScattered
	}
	t.passes, t.end = t.passes+1, 0
	t.stream, t.err = t.again()
	return t.err
}

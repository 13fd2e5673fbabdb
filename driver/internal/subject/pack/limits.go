package pack

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// The limits that docs/packages.md states.
const (
	maxDepth   = 16 // of packages and compressions, one inside another
	maxMembers = 1_000_000
	// A package may inflate to inflationAllowed bytes plus inflationPerByte times its size.
	inflationAllowed = 4 << 30
	inflationPerByte = 100
	// maxWindow is what the zstd program accepts without being asked, and twice what xz -9 uses.
	maxWindow = 128 << 20
)

var (
	errTooDeep  = errors.New("it lies inside more than 16 packages and compressions, which is offdrv's limit")
	errTooMany  = errors.New("it has more than 1,000,000 members, which is offdrv's limit")
	errTooLarge = errors.New("it inflates to more than 4 GiB plus 100 times its size, which is offdrv's limit")
	errCutOff   = errors.New("the package is cut off here")
)

// damage words the error of a decompressor or of an archive's reader.
func damage(err error) error {
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return fmt.Errorf("the package is damaged here: %w", err)
}

// A budget holds what one outermost package has left of the limits.
type budget struct {
	members, bytes atomic.Int64
	// growing says that the package is a pipe, whose allowance grows as it is read.
	growing  bool
	progress func(bytes int)
	refusal  atomic.Pointer[error]
}

func (b *budget) refuse(err error) { b.refusal.CompareAndSwap(nil, &err) }

// err returns why the whole package is refused, or nil.
func (b *budget) err() error {
	if err := b.refusal.Load(); err != nil {
		return *err
	}
	return nil
}

func (b *budget) addMembers(n int) {
	if b.members.Add(int64(n)) > maxMembers {
		b.refuse(errTooMany)
	}
}

// expect refuses a size that a header states, before any of it is inflated.
func (b *budget) expect(size uint64) {
	if !b.growing && size > uint64(max(0, b.bytes.Load())) {
		b.refuse(errTooLarge)
	}
}

// inflating counts what a decompressor gives.
func (b *budget) inflating(r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := b.err(); err != nil {
			return 0, err
		}
		n, err := r.Read(p)
		b.progress(n)
		if b.bytes.Add(int64(-n)) < 0 {
			b.refuse(errTooLarge)
		}
		return n, err
	})
}

// earning adds to the allowance for each byte of a pipe.
func (b *budget) earning(r io.Reader) io.Reader {
	b.growing = true
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		b.bytes.Add(int64(n) * inflationPerByte)
		return n, err
	})
}

package binary

import "errors"

// The limits that docs/images.md states.
const (
	maxImages = 500_000
	maxUnread = 10   // the parts that are named
	maxName   = 4096 // the bytes of an ID or a member's name

	// maxInflated is how far into compressed data the records may reach. It is
	// also the largest window that the zstd decoder keeps.
	maxInflated = 8 << 20

	// Records can point at the same bytes again and again, and data can inflate
	// without end. One allowance for all reading and inflating keeps the time
	// in proportion to the file.
	workAllowed    = 64 << 20
	workPerByte    = 100
	workPerRead    = 2 << 10  // what a read costs at the least
	workPerDecoder = 32 << 10 // what starting to inflate costs
)

var errTooMuchWork = errors.New("it takes more than 64 MiB and 100 times its size to read, which is offdrv's limit; it may be damaged")

// A meter holds how many more bytes may be read or inflated.
type meter uint64

func (m *meter) allow(size uint64) { *m += meter(size * workPerByte) }

func (m *meter) spend(bytes uint64) error {
	if bytes > uint64(*m) {
		*m = 0
		return errTooMuchWork
	}
	*m -= meter(bytes)
	return nil
}

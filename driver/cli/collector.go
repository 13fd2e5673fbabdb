package cli

import (
	"os"
	"runtime"
)

// withLargerHeap runs work that makes much short-lived garbage and keeps little, as planning
// a whole build does. The collector lets the heap grow in proportion to what is alive, so a block that
// is never touched makes it run less often. Unlike a higher GOGC, that costs at most the block's size.
func withLargerHeap(work func()) {
	const blockSize = 72 << 20
	var block []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		block = make([]byte, blockSize)
	}
	work()
	runtime.KeepAlive(block)
}

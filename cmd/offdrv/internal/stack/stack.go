// Package stack grows the main goroutine's stack once, as the program starts.
//
// Left alone, the stack doubles three times in a small run. Each time the runtime
// walks every frame, and pages in the tables that describe it. This package
// imports nothing, so it is initialised while there are hardly any frames to walk.
package stack

// room is enough for an everyday plan. Pages that are never used cost nothing.
const room = 20 << 10

func init() { reserve(0) }

// reserve makes the stack hold its frame. The compiler would drop a frame that
// it could prove idle, so the array is read unless i is 0.
//
//go:noinline
func reserve(i int) byte {
	if i == 0 {
		return 0
	}
	var frame [room]byte
	return frame[i]
}

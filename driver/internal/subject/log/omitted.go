package log

import (
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
)

// omitted keeps the signs that a log does not show all of its GPU commands.
type omitted struct {
	clippedAt int // where a service cut the log short
	quietAt   int // where CMake first names a GPU object
	hasGPU    bool
}

func (o *omitted) read(text string, number int) {
	switch {
	case strings.Contains(text, "[output clipped, log limit") || strings.Contains(text, "log exceeded limit of"):
		o.clippedAt = number
	case o.quietAt == 0 && (strings.Contains(text, "Building CUDA object ") || strings.Contains(text, "Building HIP object ")):
		o.quietAt = number
	}
}

// shown notes a compile that the log shows.
func (o *omitted) shown(c *call) {
	// Asking is expensive, and matters only while a GPU object has been named and no GPU command seen.
	o.hasGPU = o.hasGPU || c.Name == "nvcc" || c.Name == "hipcc" || isGPUSource(c.entry.File) || o.quietAt > 0 && mayBeForGPU(c)
}

// entry returns an entry that stands for the commands which are missing, if any are.
func (o *omitted) entry(number int) (build.Entry, bool) {
	line, why := o.clippedAt, "the log is cut short, so it may lack commands"
	if line == 0 && !o.hasGPU {
		line, why = o.quietAt, "the log names GPU objects without their commands; build with 'make VERBOSE=1' or 'ninja -v'"
	}
	fault := &build.Limit{Message: why, ForGPU: true}
	return build.Entry{Directory: ".", File: "the commands that are not shown", Number: number, Line: line, Fault: fault}, line > 0
}

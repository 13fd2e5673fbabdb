package driver

import (
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/verb/cover"
	"github.com/offdrv/offdrv/driver/report"
)

// CoverOptions change the answer of [Cover].
type CoverOptions struct {
	To    string // a spelling, such as "cmake" or "nvcc-12.8", for the answer's Value
	Exact bool   // each GPU gets its own image
	NoPTX bool   // there is no PTX for later GPUs
}

// Cover returns the smallest set of images that serves each GPU of a comma-separated
// list with machine code. The configuration may choose the toolkit and the release.
func Cover(gpus string, o CoverOptions, c Config) (*report.Cover, error) {
	return cover.Of(gpus, cover.Options(o), input.Config(c))
}

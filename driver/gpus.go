package driver

import (
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/verb/gpus"
	"github.com/offdrv/offdrv/driver/report"
)

// GPUs lists the processors that a name, vendor, family, product or glob stands for.
// If the configuration chooses a release, it lists only those that the release knows.
func GPUs(pattern string, c Config) (*report.GPUList, error) {
	return gpus.List(pattern, input.Config(c))
}

package driver

import (
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/verb/check"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
)

// Check audits a build or a command. Each of the GPUs must find an image in every source.
func Check(s *Subject, gpuLists ...string) (*report.Audit, error) {
	var gpus []gpu.ID
	for _, list := range gpuLists {
		devices, err := load.ParseGPUs(list)
		if err != nil {
			return nil, err
		}
		gpus = append(gpus, devices...)
	}
	return check.Of(s.held, gpus)
}

package driver

import (
	"github.com/offdrv/offdrv/driver/internal/machine"
	"github.com/offdrv/offdrv/driver/internal/verb/check"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
)

// Check audits a build or a command. Each of the GPUs must find an image in every source.
func Check(s *Subject, gpuLists ...string) (*report.Audit, error) {
	var gpus []gpu.ID
	for _, list := range gpuLists {
		m, err := machine.Named(list, s.config)
		if err != nil {
			return nil, err
		}
		gpus = append(gpus, m.GPUs...)
	}
	return check.Of(s.held, gpus)
}

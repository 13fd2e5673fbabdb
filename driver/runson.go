package driver

import (
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
)

// RunsOn says whether each GPU of a comma-separated list can run a subject.
func RunsOn(s *Subject, gpus string) (*runson.Answer, error) {
	devices, err := load.ParseGPUs(gpus)
	if err != nil {
		return nil, err
	}
	return runson.Of(s.held, devices)
}

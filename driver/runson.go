package driver

import (
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
)

// RunsOnOptions change the question of [RunsOn].
type RunsOnOptions struct {
	NoJIT bool // a GPU that has only PTX or SPIR-V fails
}

// RunsOn says whether each GPU of a comma-separated list can run a subject.
func RunsOn(s *Subject, gpus string, o RunsOnOptions) (*report.Verdict, error) {
	devices, err := load.ParseGPUs(gpus)
	if err != nil {
		return nil, err
	}
	return runson.Of(s.held, runson.Question{GPUs: devices, Rules: load.Rules{NoJIT: o.NoJIT}})
}

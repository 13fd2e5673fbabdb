package driver

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/machine"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
)

// RunsOnOptions change the question of [RunsOn].
type RunsOnOptions struct {
	NoJIT bool // a GPU that has only PTX or SPIR-V fails
}

// RunsOn says whether GPUs can run a subject. They are named with commas between
// them, as "native" for this machine's, or by the output of nvidia-smi or rocminfo.
func RunsOn(s *Subject, gpus string, o RunsOnOptions) (*report.Verdict, error) {
	m, err := machine.Named(gpus, s.config)
	if err != nil {
		return nil, err
	}
	rules := load.Rules{NoJIT: o.NoJIT, Driver: m.Driver}
	verdict, err := runson.Of(s.held, s.config, runson.Question{GPUs: m.GPUs, Rules: rules})
	if err == nil {
		verdict.Diagnostics = slices.Concat(m.Diagnostics(), verdict.Diagnostics)
	}
	return verdict, err
}

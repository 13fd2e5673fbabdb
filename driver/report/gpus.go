package report

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A GPUList is the answer of gpus.
type GPUList struct {
	Status      Status
	Diagnostics []diag.Diagnostic
	GPUs        []*gpu.Processor
}

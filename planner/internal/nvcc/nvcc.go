// Package nvcc plans the commands of nvcc.
package nvcc

import (
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// Compiler is nvcc.
type Compiler struct{ plan.Defaults }

// Plan refuses every command.
func (Compiler) Plan(b *plan.Builder) { b.Log.Errorf("nvcc is not modelled") }

// Pipeline describes a plan in a line.
func (Compiler) Pipeline(p *plan.Plan) string { return "nvcc " + p.Release.Version }

// Purpose says what a job does.
func (Compiler) Purpose(_ *plan.Plan, j *plan.Job) string { return "does the step " + string(j.Step) }

// AddArchs says how to build for more GPUs.
func (Compiler) AddArchs(_ *plan.Plan, ids ...gpu.ID) string {
	return "add --offload=" + ids[0].String()
}

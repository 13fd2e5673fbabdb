package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// foreseeJobs returns a number of jobs that a plan is sure to reach, so that too
// large a command is refused before the work is done. It tries out what one more
// input of each type costs.
func foreseeJobs(mode job.Mode, c *options.Command) int {
	const maxJobsPerTarget = 10
	if len(c.Inputs)*(1+len(c.Targets))*maxJobsPerTarget <= planner.MaxJobs {
		return 0
	}
	total, costs := 0, map[options.FileType]int{options.Object: 0}
	for _, in := range c.Inputs {
		cost, known := costs[in.Type]
		if !known {
			cost = countJobs(mode, c, in, in) - countJobs(mode, c, in)
			costs[in.Type] = cost
		}
		total += cost
	}
	return total
}

func countJobs(mode job.Mode, c *options.Command, inputs ...options.Input) int {
	sample := *c
	sample.Inputs = inputs
	return len(build(mode, planner.NewBuilder(Compiler{}, &sample, new(diag.Log))).Jobs)
}

package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// foreseeJobs returns a number of jobs that a plan is sure to reach, so that too
// large a command is refused before the work is done. It tries out what one more
// input of each type costs.
func foreseeJobs(c *options.Command) int {
	const maxJobsPerTarget = 10
	if len(c.Inputs)*(1+len(c.Targets))*maxJobsPerTarget <= planner.MaxJobs {
		return 0
	}
	total, costs := 0, map[options.FileType]int{options.Object: 0}
	for _, in := range c.Inputs {
		cost, known := costs[in.Type]
		if !known {
			cost = countJobs(c, in, in) - countJobs(c, in)
			costs[in.Type] = cost
		}
		total += cost
	}
	return total
}

func countJobs(c *options.Command, inputs ...options.Input) int {
	sample := *c
	sample.Inputs = inputs
	return len(build(planner.NewBuilder(Compiler{}, &sample, new(diag.Log))).Jobs)
}

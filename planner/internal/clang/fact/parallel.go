package fact

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// OffloadJobs returns how many device jobs may run at once: a positive number or
// "jobserver". It is "" if there is no --offload-jobs=, or if its value is bad.
func (q *Query) OffloadJobs() (string, *options.Arg) {
	a := q.Last("--offload-jobs=")
	if a == nil {
		return "", nil
	}
	if strings.EqualFold(a.Value(), "jobserver") && q.Trait(trait.OffloadJobsTakesJobserver) {
		return "jobserver", a
	}
	if n, err := strconv.Atoi(a.Value()); err == nil && n > 0 {
		return strconv.Itoa(n), a
	}
	return "", a
}

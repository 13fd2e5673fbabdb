package compare

import (
	"slices"
	"strings"
)

// A dialect reads the jobs of one compiler.
type dialect interface {
	// recognizes reports whether only this compiler runs such a job.
	recognizes(argv []string) bool
	// describe gives a job its step and origin, and adds its targets and outputs to the pipeline.
	describe(p *pipeline, j *job)
	// isTemporary reports whether the driver made up a file's name.
	isTemporary(name string) bool
	// endsInTemporary reports whether the last job may write such a file, for the driver itself to read.
	endsInTemporary() bool
	// takesValue reports whether next is the value of flag.
	takesValue(j *job, flag, next string, nextIsLast bool) bool
	// appendUnit appends a unit in its one spelling, less what it says about targets that the other side lacks.
	appendUnit(v *view, units []unit, u unit, j *job) []unit

	// portable rewrites, on both sides, what offdrv states for the machine that it
	// assumes. It and housekeeping apply only where a side comes from a real driver.
	portable(units []unit) []unit
	// housekeeping says whether one of a real job's units is of the kind that offdrv leaves out.
	housekeeping(s *Side, j *job, units []unit, i int) housekeeping
}

type housekeeping uint8

const (
	noHousekeeping     housekeeping = iota
	isHousekeeping                  // wherever it stands
	besideHousekeeping              // only where it stands, so the other side's like it still counts
)

// dialectOf goes by the release or else the jobs, since a listing need not name its
// release. It returns nil for jobs that any compiler may run.
func dialectOf(s *Side) dialect {
	family, _, _ := strings.Cut(s.Release, "-")
	if d := map[string]dialect{"clang": clang{}, "flang": clang{}, "nvcc": nvcc{}, "gcc": gcc{}}[family]; d != nil {
		return d
	}
	for _, d := range [...]dialect{clang{}, nvcc{}, gcc{}} {
		if slices.ContainsFunc(s.jobs, d.recognizes) {
			return d
		}
	}
	return nil
}

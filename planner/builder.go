package planner

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// MaxJobs bounds the time and memory that a plan can take.
const MaxJobs = 1_000_000

// A Builder is a plan under construction.
type Builder struct {
	*Plan
	*Record
	Log *diag.Log

	makers map[string]*Job // by the name of each file, the last job to write it
}

// NewBuilder starts a compiler's plan of a command.
func NewBuilder(compiler Compiler, c *options.Command, log *diag.Log) *Builder {
	record := &Record{used: make([]bool, len(c.Args))}
	return &Builder{Plan: &Plan{Command: c, Compiler: compiler, record: record}, Record: record, Log: log, makers: map[string]*Job{}}
}

// Add appends a job. It fills in the ID, LinksDevices for a device's link, and from
// the inputs Needs and, unless it is given, Source.
func (b *Builder) Add(j Job, line Line) *Job {
	j.ID, j.line = len(b.Jobs), line
	j.LinksDevices = j.LinksDevices || j.Step == Link && j.Target.Device
	common, several := "", false
	for _, f := range j.Inputs {
		source := f.Name
		if maker := b.Maker(f); maker != nil {
			j.Needs, source = append(j.Needs, maker.ID), maker.Source
		} else if source == "" {
			continue
		}
		common, several = source, several || source == "" || common != "" && source != common
	}
	if j.Source == "" && !several {
		j.Source = common
	}
	slices.Sort(j.Needs)
	j.Needs = slices.Compact(j.Needs)
	for _, f := range j.Outputs {
		b.makers[f.Name] = &j
	}
	b.Jobs = append(b.Jobs, &j)
	return &j
}

// Maker returns the last job that wrote a file, or nil.
func (b *Builder) Maker(f File) *Job {
	switch {
	case f.IsUsers() || f.Name == "" && f.Arg != nil:
		return nil
	case f.Name != "":
		return b.makers[f.Name]
	}
	// A job that only checks its source is waited for too, though it writes nothing.
	for _, j := range slices.Backward(b.Jobs) {
		if slices.Contains(j.Outputs, f) {
			return j
		}
	}
	return nil
}

// Admits reports whether a plan may have this many jobs, and refuses the command if not.
func (b *Builder) Admits(jobs int) bool {
	if jobs > MaxJobs {
		b.Log.Errorf("the plan would pass the limit of a million jobs").Notef("plan fewer inputs or targets at a time")
	}
	return jobs <= MaxJobs
}

// Input returns the file that one of the command's inputs stands for. A linker
// option among them has no name.
func Input(a *options.Arg, t options.FileType, target options.Target) File {
	f := File{Type: t, Target: target, Arg: a}
	if a.IsInput() {
		f.Name = a.Value()
	}
	return f
}

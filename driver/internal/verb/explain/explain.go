// Package explain says why a plan is as it is: where each target came from,
// where each option went, and what each kind of job is for.
package explain

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Of explains a subject's command, or given a text, only the options that contain it.
func Of(s *subject.Subject, only string) (*report.Explanation, error) {
	if s.Command == nil {
		return nil, s.Refuse("explain")
	}
	result, err := s.Command.Plan()
	if err != nil {
		return nil, err
	}
	e := &report.Explanation{Diagnostics: slices.Concat(result.Diagnostics, s.Warnings), Plan: result.Plan, Only: only}
	if result.Refused() {
		e.Status, e.Options = report.No, func(bool) iter.Seq[report.Option] { return slices.Values([]report.Option{}) }
		return e, nil
	}
	e.Targets, e.Jobs = Stories(result.Plan), purposes(result.Plan)
	e.Options = func(brief bool) iter.Seq[report.Option] { return Options(result.Plan, only, brief) }
	return e, nil
}

// A jobKind is equal for the jobs that do the same to different sources.
type jobKind struct {
	tool, files string
	step        planner.Step
	target      options.Target
}

func kindOf(j *planner.Job) jobKind {
	var files []string
	for _, f := range slices.Concat(j.Inputs, j.Outputs) {
		files = append(files, f.Type.String())
	}
	return jobKind{j.Tool(), strings.Join(files, " "), j.Step, j.Target}
}

// purposes gives a sentence for each kind of job, in the order in which they first run.
func purposes(p *planner.Plan) (list []report.Purpose) {
	firstSource := map[jobKind]string{}
	for _, j := range p.Jobs {
		// A sentence may take a pass over the line, so only the first source of each kind of job is asked.
		kind := kindOf(j)
		if source, seen := firstSource[kind]; seen && source != j.Source {
			continue
		}
		firstSource[kind] = j.Source
		list = append(list, report.Purpose{Device: j.Target.Device, Step: j.Step, Text: j.Tool() + " " + p.Compiler.Purpose(p, j) + "."})
	}
	return spell.Distinct(list)
}

// Package runson says whether GPUs can run a subject. Package load has the rules;
// this one divides a subject into parts, and words the answers and the fixes.
package runson

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A Question is the machines that a subject must run on.
type Question struct {
	GPUs []gpu.ID
	load.Rules
}

// Of asks each GPU about a subject. The setting --cuda-driver wins over the question's driver.
func Of(s *subject.Subject, c input.Config, q Question) (v *report.Verdict, err error) {
	if s.Files != nil {
		c = s.Files.Config // with the settings among the names
	}
	// A command reads the settings itself, together with its own words.
	if s.Kind != subject.Command {
		settings, err := cmdline.Parse(c.Flags, c.Settings, new(diag.Log))
		if err != nil {
			return nil, err
		}
		q.Driver = cmp.Or(settings.CUDADriver, q.Driver)
	}
	switch {
	case s.Missing() != nil:
		return nil, s.Missing()
	case s.List != nil:
		return ofList(s.List, q), nil
	case s.Files != nil:
		return ofFiles(s.Files, q)
	case s.Kind == subject.Build || len(s.Warnings) > 0:
		v, err = ofBuild(s.Build, q)
	default:
		v, err = ofCommand(s, q)
	}
	if err == nil {
		nameCMakeVariables(v, s.Build)
	}
	return v, err
}

// noCode is what to say of a subject with no GPU code at all. It does not pass.
type noCode struct{ reason, fix string }

// add adds the verdict of one GPU, which is the worst of its parts.
func add(v *report.Verdict, device gpu.ID, parts []report.Part, none noCode) {
	g := report.GPUVerdict{GPU: device, Parts: parts}
	slices.SortStableFunc(parts, func(a, b report.Part) int { return cmp.Compare(b.Outcome, a.Outcome) })
	if len(parts) == 0 {
		g.Outcome, g.Reason, g.Fix = report.Fails, none.reason, none.fix
	} else {
		g.Outcome = parts[0].Outcome
	}
	for _, part := range parts {
		doubt := cmp.Or(g.Driver.Doubt, part.Driver.Doubt)
		if part.Driver.Version > g.Driver.Version {
			g.Driver = part.Driver
		}
		g.Driver.Doubt = doubt
	}
	v.GPUs = append(v.GPUs, g)
	worst := slices.MaxFunc(v.GPUs, func(a, b report.GPUVerdict) int { return cmp.Compare(a.Outcome, b.Outcome) })
	v.Status = worst.Outcome.Status()
}

package runson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// A summary is a verdict in single lines that name no source, so that the equal
// verdicts of a build's commands are ==.
type summary struct {
	outcome     report.Outcome
	reason, fix string
}

func summarize(v load.Verdict) summary {
	s := summary{outcome: v.Outcome()}
	switch s.outcome {
	case report.Runs:
		s.reason = "it loads " + join(v.Chosen(), " or ")
	case report.Undecided:
		s.reason = v.Unread[0]
	default:
		s.reason, s.fix = complaint(v), fixFor(v)
	}
	return s
}

func (s summary) answer() *report.Answer {
	return &report.Answer{Outcome: s.outcome, Reason: s.reason, Fix: s.fix}
}

func complaint(v load.Verdict) string {
	if obstacle, _ := v.Obstacle(); obstacle != "" {
		return obstacle
	}
	lacking := v.Unserved()
	if v.Plan == nil && v.Outcome() == report.Partly {
		m := v.Modes[slices.IndexFunc(v.Modes, func(m load.Mode) bool { return len(m.Lacking) > 0 })]
		names := load.SourcesOf(m.Lacking)
		return fmt.Sprintf("%s finds no image in %d of %d containers: %s", m.ID, len(names), len(load.SourcesOf(v.Sets)), label.List(names, 40))
	}
	if len(lacking) == len(v.Modes) {
		lacking = []gpu.ID{v.GPU}
	}
	return fmt.Sprintf("%s finds no image in code built for %s", join(lacking, " or "), join(v.Rejected(), ", "))
}

// describe returns a verdict with the reason for each image.
func describe(v load.Verdict) *report.Answer {
	a := summarize(v).answer()
	a.Unread = v.Unread
	if obstacle, _ := v.Obstacle(); obstacle != "" || len(v.Sets) == 0 {
		return a
	}
	a.JIT = slices.ContainsFunc(v.Chosen(), load.NeedsJIT)
	containers := len(load.SourcesOf(v.Sets))
	for _, m := range v.Modes {
		choice := report.Choice{GPU: m.ID, Lacking: load.SourcesOf(m.Lacking), Containers: containers}
		for _, image := range m.Chosen {
			_, why := v.Fits(image, m.ID)
			choice.Loads = append(choice.Loads, report.ImageFit{Image: image.String(), Why: why})
		}
		for _, image := range load.ImagesOf(m.Lacking) {
			fits, why := v.Fits(image, m.ID)
			if fits {
				why = "only some of the relocatable code has it"
			}
			choice.Rejected = append(choice.Rejected, report.ImageFit{Image: image.String(), Why: why})
		}
		choice.Loads, choice.Rejected = spell.Distinct(choice.Loads), spell.Distinct(choice.Rejected)
		a.Choices = append(a.Choices, choice)
	}
	return a
}

func join[T fmt.Stringer](list []T, separator string) string {
	return strings.Join(spell.Distinct(spell.Names(list)), separator)
}

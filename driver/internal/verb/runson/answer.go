package runson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A summary is a verdict in single lines that name no source, so that the equal
// verdicts of a build's commands are ==.
type summary struct {
	outcome     report.Outcome
	reason, fix string
	driver      report.DriverNeed
	assumptions string // one a line
}

func summarize(v load.Verdict) summary {
	s := summary{outcome: v.Outcome()}
	switch fault := faultOf(v); {
	case fault != nil:
		s.reason, s.fix = fault.Why, fault.Fix
	case s.outcome == report.Runs && len(v.Modes) == 1:
		s.reason = "it loads " + join(v.Chosen(), " and ")
	case s.outcome == report.Runs:
		s.reason = "it loads " + join(v.Chosen(), " or ")
	case s.outcome == report.Undecided && len(v.Unread) > 0:
		s.reason = v.Unread[0]
	case s.outcome == report.Undecided:
		s.reason = v.Doubt()
	default:
		s.reason, s.fix = complaint(v), fixFor(v)
	}
	if v.Fault == nil && len(v.Unserved()) == 0 {
		s.driver, s.assumptions = driverNeed(v), strings.Join(assumptions(v), "\n")
	}
	return s
}

// faultOf returns what stops the code other than a missing image, or nil.
func faultOf(v load.Verdict) *planner.Fault {
	if v.Fault != nil || len(v.Unserved()) > 0 {
		return v.Fault
	}
	fault := v.DriverFault()
	if !v.NeedsMachineCode() {
		return fault
	}
	v.NoJIT = true
	if v = v.Judge(v.GPU); len(v.Unserved()) > 0 {
		fault.Fix += ", or " + fixFor(v)
	}
	return fault
}

func (s summary) answer() *report.Answer {
	a := &report.Answer{Outcome: s.outcome, Reason: s.reason, Fix: s.fix, Driver: s.driver}
	if s.assumptions != "" {
		a.Assumptions = strings.Split(s.assumptions, "\n")
	}
	return a
}

func driverNeed(v load.Verdict) report.DriverNeed {
	n := v.Need()
	return report.DriverNeed{Version: n.Driver, For: n.For, Doubt: n.Doubt}
}

func assumptions(v load.Verdict) (list []string) {
	if v.Plan != nil && len(v.Sets) > 0 {
		for _, clause := range v.Plan.Assumes {
			list = append(list, "this assumes that "+clause)
		}
	}
	if slices.ContainsFunc(v.Chosen(), func(i planner.Image) bool { return i.Target.ID.Processor != nil && i.Target.ID.Processor.Generic }) {
		list = append(list, "this assumes ROCm 6.3 or later, which generic code needs")
	}
	if v.SharesWithOrin() {
		list = append(list, "this assumes JetPack 7.2 or later")
	}
	if i := slices.IndexFunc(v.Modes, func(m load.Mode) bool { return m.Optional > 0 }); i >= 0 {
		m := v.Modes[i]
		list = append(list, fmt.Sprintf("it chooses its kernels by GPU, and this assumes that it leaves alone the containers for other GPUs (%d of %d)", m.Optional, m.Containers))
	}
	return list
}

func complaint(v load.Verdict) string {
	m := v.Modes[slices.IndexFunc(v.Modes, func(m load.Mode) bool { return len(m.Lacking) > 0 })]
	lacking, names := v.Unserved(), load.SourcesOf(m.Lacking)
	if len(lacking) == len(v.Modes) {
		lacking = []gpu.ID{v.GPU}
	}
	switch who := join(lacking, " or "); {
	case m.LeftOut:
		return fmt.Sprintf("the device link found no code for %s in %s", who, label.List(names, 40))
	case v.Outcome() == report.Partly:
		return fmt.Sprintf("%s finds no image in %d of %d containers: %s", m.ID, len(names), m.Containers, label.List(names, 40))
	case len(v.Rejected()) == 0:
		return "its fat binaries have no image left, as after nvprune"
	default:
		return fmt.Sprintf("%s finds no image in code built for %s", who, builtFor(v))
	}
}

// builtFor lists the images that do not fit. A vendor's library has too many for one line.
func builtFor(v load.Verdict) string {
	const maxListed = 5
	images := spell.DistinctBy(v.Rejected(), planner.Image.String)
	if v.Plan != nil || len(images) <= maxListed {
		return join(images, ", ")
	}
	// Within a vendor, a longer number is a later GPU.
	number := func(i planner.Image) string { return strings.Trim(strings.Split(i.Target.Name(), ":")[0], "sm_gfx") }
	slices.SortStableFunc(images, func(a, b planner.Image) int {
		return cmp.Or(cmp.Compare(capabilityOf(a), capabilityOf(b)), len(number(a))-len(number(b)), strings.Compare(number(a), number(b)))
	})
	return fmt.Sprintf("%d other targets, from %s to %s", len(images), images[0], images[len(images)-1])
}

func capabilityOf(i planner.Image) int {
	if p := i.Target.ID.Processor; p != nil {
		return p.Capability
	}
	return 0
}

// describe returns a verdict with the reason for each image.
func describe(v load.Verdict) *report.Answer {
	a := summarize(v).answer()
	a.Unread = v.Unread
	if faultOf(v) != nil || len(v.Sets) == 0 || a.Outcome == report.Undecided && len(v.Unread) == 0 {
		return a
	}
	a.JIT = slices.ContainsFunc(v.Chosen(), load.NeedsJIT)
	for _, m := range v.Modes {
		a.Choices = append(a.Choices, choiceOf(v, m))
	}
	return a
}

func choiceOf(v load.Verdict, m load.Mode) report.Choice {
	choice := report.Choice{GPU: m.ID, Lacking: load.SourcesOf(m.Lacking), Containers: m.Containers}
	for _, image := range m.Chosen {
		_, why := v.Fits(image, m.ID)
		choice.Loads = append(choice.Loads, report.ImageFit{Image: image.String(), Why: why})
	}
	for _, image := range v.RejectedIn(m) {
		fits, why := v.Fits(image, m.ID)
		if m.LeftOut {
			why = "the device link was for another arch, and left it out"
		} else if fits {
			why = "it is relocatable code, and the driver cannot link all of that for this GPU"
		}
		choice.Rejected = append(choice.Rejected, report.ImageFit{Image: image.String(), Why: why})
	}
	if slices.ContainsFunc(m.Lacking, func(s load.Set) bool { return len(s.Images) == 0 }) {
		choice.Rejected = append(choice.Rejected, report.ImageFit{Image: "an empty fat binary", Why: "nvprune leaves one where no arch matched"})
	}
	choice.Loads, choice.Rejected = spell.Distinct(choice.Loads), spell.Distinct(choice.Rejected)
	return choice
}

func join[T fmt.Stringer](list []T, separator string) string {
	return strings.Join(spell.Distinct(spell.Names(list)), separator)
}

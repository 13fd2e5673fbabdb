package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// An outcome is all that the report needs of one entry.
type outcome struct {
	problems []diag.Diagnostic
	refused  bool
	skipped  string           // the compiler, if it cannot be planned
	release  *release.Profile // the release that it was planned for
	assumed  bool             // nothing named that release
	source   *source          // nil unless device code is compiled
	link     *link            // nil unless objects are linked
}

func (o *outcome) add(code diag.Code, message string, notes ...string) {
	o.problems = append(o.problems, diag.Diagnostic{Code: code, Message: message, Notes: notes})
	o.refused = o.refused || code == diag.Refused
}

func (o outcome) has(code diag.Code) bool {
	return slices.ContainsFunc(o.problems, func(d diag.Diagnostic) bool { return d.Code == code })
}

// HoldsFor reports whether the outcome names no file or macro of its own entry.
func (o outcome) HoldsFor(s *build.Shape) bool {
	if o.link != nil || o.source != nil && o.source.linkedLater && o.source.object != "" {
		return false
	}
	return !slices.ContainsFunc(o.problems, func(d diag.Diagnostic) bool { return s.Hides(d.Message, d.Notes...) })
}

func (a auditor) examine(c *build.Command) (o outcome) {
	switch _, isBug := errors.AsType[*build.Bug](c.Fault); {
	case isBug:
		o.skipped = c.Compiler
		o.add(diag.Unchecked, c.Fault.Error())
	case c.Fault != nil:
		o.add(diag.Refused, c.Fault.Error())
	case c.Compiler == "":
	case c.Modelled:
		a.plan(&o, c)
	default:
		if o.skipped = c.Compiler; c.Call.Kind == compdb.GCC {
			a.checkGCC(&o, c)
		}
		if c.ForGPU && len(o.problems) == 0 {
			o.add(diag.Unchecked, fmt.Sprintf("%s builds GPU code here, and offdrv does not model it", c.Compiler),
				"nothing is known of these files' targets or mistakes; -Wno-offdrv-unchecked accepts that")
		}
	}
	return o
}

func (a auditor) plan(o *outcome, c *build.Command) {
	result, err := c.PlanPastUnknown()
	if err != nil {
		o.add(diag.Refused, err.Error())
		return
	}
	o.release, o.assumed = result.Release, result.DefaultRelease
	checkUnknown(o, c.Call, result.Command)
	a.checkSpellings(o, c.Call, result.Command)
	for _, d := range result.Diagnostics {
		switch {
		case d.Severity == diag.Error:
			o.add(diag.Refused, d.Text(), d.Notes...)
		case d.Code == diag.DefaultArch && c.Call.Kind == compdb.HIPCC:
			o.add(d.Code, "no target is named, so hipcc builds for whatever GPUs the build machine has", d.Notes...)
		case d.Code != "":
			o.add(d.Code, d.Message, d.Notes...)
		}
	}
	if !result.Refused() {
		o.source, o.link = sourceOf(result.Plan, c), linkOf(result.Plan, c)
		a.checkImages(o, result.Plan)
	}
	o.problems = slices.DeleteFunc(o.problems, func(d diag.Diagnostic) bool { return result.Silences(d.Code) })
}

func (a auditor) checkImages(o *outcome, p *planner.Plan) {
	if len(a.gpus) == 0 {
		return
	}
	images := runson.Images(p)
	for _, device := range a.gpus {
		if verdict := runson.Judge(images, device); len(images) > 0 && !verdict.Runs() {
			o.add(diag.NoImage, verdict.Complaint(), verdict.Fix(p))
		}
	}
}

// A source is an entry that compiles device code.
type source struct {
	model       options.Model
	targets     string // joined by ", ", in alphabetical order
	compiles    int
	relocatable bool
	deviceOnly  bool   // no host object comes of it, so it is linked with nothing
	linkedLater bool   // its object needs a device link
	object      string // the file that it writes, if that is not the entry's output
}

func sourceOf(p *planner.Plan, c *build.Command) *source {
	s := &source{relocatable: p.Relocatable, deviceOnly: true}
	var targets []string
	for _, j := range p.Jobs {
		switch {
		case j.Step != planner.Compile:
		case j.Target.Device:
			s.compiles++
			s.model = j.Target.Model
			targets = append(targets, j.Target.String())
		default:
			s.deviceOnly = false
		}
	}
	if s.compiles == 0 {
		return nil
	}
	slices.Sort(targets)
	s.targets = strings.Join(slices.Compact(targets), ", ")
	if last := p.Jobs[len(p.Jobs)-1]; len(last.Outputs) > 0 && last.Outputs[0].Name != c.Output {
		s.object = last.Outputs[0].Name
	}
	// The legacy driver leaves CUDA's device link to NVIDIA's tools.
	s.linkedLater = s.relocatable && (p.NewDriver || s.model == options.HIP) || s.model&(options.OpenMP|options.SYCL) != 0
	return s
}

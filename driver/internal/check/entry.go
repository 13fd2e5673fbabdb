package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// An outcome is all that the report needs of one entry.
type outcome struct {
	problems []diag.Diagnostic
	refused  bool
	skipped  string  // the compiler, if its GPU code cannot be planned
	use      Use     // the release that it was planned for, if any
	source   *source // nil unless device code is compiled
	link     *link   // nil unless objects are linked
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
	if o.link != nil || o.source != nil && o.source.object != "" {
		return false
	}
	return !slices.ContainsFunc(o.problems, func(d diag.Diagnostic) bool { return s.Hides(d.Message, d.Notes...) })
}

const uncheckedNote = "nothing is known of these files' targets or mistakes; -Wno-offdrv-unchecked accepts that"

func (a auditor) examine(c *build.Command) (o outcome) {
	_, isLimit := errors.AsType[*build.Limit](c.Fault)
	switch {
	case c.Fault != nil && !isLimit:
		o.add(diag.Refused, c.Fault.Error())
	case c.Compiles() && c.IsModelled():
		a.plan(&o, c)
	case c.ForGPU():
		_, cause := c.Understand()
		o.skipped = cmp.Or(c.Program(), "a shell line")
		o.add(diag.Unchecked, cause.Message, uncheckedNote)
	}
	return o
}

func (a auditor) plan(o *outcome, c *build.Command) {
	result, err := c.Plan()
	if err != nil {
		o.add(diag.Refused, err.Error())
		return
	}
	o.use = Use{Release: result.Release, Fork: result.Invocation.Fork, Assumed: result.Invocation.Assumed}
	if result.Refused() {
		result = explainRefusal(o, c, result)
	}
	checkSettings(o, c)
	a.checkCache(o, c, result.Command)
	forGPU := c.ForGPU() || !result.Refused() && result.Host.Triple.IsGPU()
	for _, d := range result.Diagnostics {
		// Host code is not offdrv's to judge, though a compiler may build device code for it by default.
		if d.Code != "" && forGPU {
			o.add(d.Code, d.Message, d.Notes...)
		}
	}
	if !result.Refused() {
		if o.link = linkOf(result.Plan, c, forGPU); forGPU && !o.refused {
			o.source = sourceOf(result.Plan, c)
			a.checkImages(o, result.Plan)
		}
	}
	o.problems = slices.DeleteFunc(o.problems, func(d diag.Diagnostic) bool { return result.Silences(d.Code) })
}

func (a auditor) checkImages(o *outcome, p *planner.Plan) {
	if len(a.gpus) == 0 {
		return
	}
	code := runson.InBuild(p)
	for _, device := range a.gpus {
		if answer := code.Judge(device).Answer(); answer.Outcome == runson.DoesNotRun {
			o.add(diag.NoImage, answer.Cause, answer.Fix)
		}
	}
}

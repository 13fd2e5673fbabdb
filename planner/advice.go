package planner

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// An Adviser warns of the mistakes in a finished plan. Each warning gives its cause,
// and a fix to paste. Messages name no input, which lets check count one mistake
// in many files as one finding.
type Adviser struct {
	*Plan
	Log *diag.Log
}

// Warn records a warning about an argument, which may be nil, and says where that
// stands if it came from a file.
func (a Adviser) Warn(code diag.Code, about *options.Arg, format string, args ...any) *diag.Diagnostic {
	return about.NoteOrigin(a.Log.Advisef(code, format, args...))
}

// Fails records that a warning foretells the failure of the build. The first one is the plan's ToolFails.
func (a Adviser) Fails(d *diag.Diagnostic) {
	if a.ToolFails == nil {
		a.ToolFails = &Fault{Why: d.Message, Fix: strings.Join(d.Notes, "; ")}
	}
}

// WarnOfDefault warns that a target is "built" or "linked" only because no other is named.
func (a Adviser) WarnOfDefault(t options.Target, verb string) *diag.Diagnostic {
	cause, removal := "no target is named", a.LastRemoval()
	if removal != nil {
		cause = "no target is left after " + removal.Quoted()
	}
	return a.Warn(diag.DefaultArch, removal, "%s, so the code is %s for %s's default, %s", cause, verb, a.Release.Title(), t)
}

// LastRemoval returns the last argument that took a target away, or nil.
func (a Adviser) LastRemoval() *options.Arg {
	for _, c := range slices.Backward(a.Choices) {
		if c.Remove && len(c.Targets) > 0 {
			return c.Arg
		}
	}
	return nil
}

package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
)

// parentGroups gives the wider -W flag that also controls a driver warning.
var parentGroups = [...]struct{ group, parent string }{
	{"deprecated-ofast", "deprecated"},
	{"ignored-optimization-argument", "invalid-command-line-argument"},
	{"openmp-target", "openmp"},
}

// Report returns the diagnostics as the command's flags ask for them, errors
// first. -w, -Werror and -Wno-… act on Clang's warnings, and -Wno-offdrv-… on
// offdrv's own.
func (c *Command) Report(log *diag.Log) []diag.Diagnostic {
	var errors, warnings []diag.Diagnostic
	var controls Args
	if len(log.All()) > 0 && c.Release.Family.ObeysWarningFlags() {
		controls = slices.DeleteFunc(slices.Clone(c.Globals), func(a *Arg) bool { return !a.In(class.Warning) && !a.Is("-w") })
	}
	states := map[string]struct{ shown, fatal bool }{} // by group
	arguments := argIndex{Command: c}
	for _, logged := range log.All() {
		d := *logged
		if d.Severity == diag.Warning && !d.IsOwn() {
			s, known := states[d.Group]
			if !known {
				s.shown, s.fatal = warningState(controls, d.Group)
				states[d.Group] = s
			}
			if !s.shown {
				continue
			}
			if s.fatal {
				d.Severity, d.Promoted = diag.Error, true
			}
		}
		if c.silenced[d.Code] && !d.Promoted {
			continue
		}
		arguments.annotate(&d)
		if d.Severity == diag.Error {
			errors = append(errors, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	return append(errors, warnings...)
}

// Silences reports whether a -Wno-offdrv- flag turns one of offdrv's warnings off.
func (c *Command) Silences(code diag.Code) bool { return c.silenced[code] }

// warningState applies the -W flags, left to right, to one group of warnings.
func warningState(controls Args, group string) (shown, fatal bool) {
	shown = true
	var allFatal, pinned bool
	for _, a := range controls {
		flag, negated := strings.CutPrefix(strings.TrimPrefix(strings.Join(a.Render(), ""), "-W"), "no-")
		name, isError := strings.CutPrefix(flag, "error=")
		switch {
		case flag == "error":
			allFatal = !negated
		case name == "everything":
			shown = !negated
		case !inGroup(group, name):
		case isError:
			shown, fatal, pinned = shown || !negated, !negated, true
		default:
			shown = !negated
		}
	}
	return shown && !controls.Has("-w"), fatal || allFatal && !pinned
}

func inGroup(group, name string) bool {
	return group != "" && (group == name || slices.Contains(parentGroups[:], struct{ group, parent string }{group, name}))
}

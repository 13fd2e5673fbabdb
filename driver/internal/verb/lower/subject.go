package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// Of returns a subject's command in its compiler's own options, or in the spelling that to names.
func Of(s *subject.Subject, to string, c input.Config) (*report.Lowered, error) {
	if to != "" {
		return translate(s, to, c)
	}
	if s.Command == nil {
		return nil, s.Refuse("lower")
	}
	result, err := Command(s.Command.Args(), s.Command.Settings)
	if err != nil {
		return nil, err
	}
	return result.report(s.Warnings), nil
}

// report returns the result as the verb's answer, after some earlier diagnostics.
func (r *Result) report(earlier []diag.Diagnostic) *report.Lowered {
	lowered := &report.Lowered{Diagnostics: slices.Concat(earlier, r.Diagnostics), Args: cmdline.WithoutLabel(r.Args)}
	if r.Refused {
		lowered.Status = report.No
		return lowered
	}
	var log diag.Log
	text, variables := cmdline.Rewrite(r.source, lowered.Args, &log)
	lowered.Text = strings.TrimSpace(strings.Trim(r.Before, " \t") + " " + text + " " + strings.Trim(r.After, " \t"))
	if r.translated && len(variables) > 0 {
		log.Advisef(diag.Unmodelled, "the value of %s is not translated, since offdrv expands nothing", variables[0]).
			Notef("if it holds options or a list with commas, write its value in its place")
	}
	for _, d := range log.All() {
		if !r.silences(d.Code) {
			lowered.Diagnostics = append(lowered.Diagnostics, *d)
		}
	}
	return lowered
}

package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// Of returns a subject's command in its compiler's own options, or in the spelling that to names.
func Of(s *subject.Subject, to string) (*report.Lowered, error) {
	if to != "" {
		return archs(s, to)
	}
	if s.Command == nil {
		return nil, s.Refuse("lower")
	}
	result, err := Command(s.Command.Args(), s.Command.Settings)
	if err != nil {
		return nil, err
	}
	lowered := &report.Lowered{Diagnostics: slices.Concat(s.Warnings, result.Diagnostics), Args: result.Args}
	if result.Refused {
		lowered.Status = report.No
	} else {
		lowered.Text = strings.TrimSpace(strings.TrimSpace(result.Before) + " " + diag.Shell(result.Args...) + " " + strings.TrimSpace(result.After))
	}
	return lowered, nil
}

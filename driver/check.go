package driver

import (
	"cmp"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/machine"
	"github.com/offdrv/offdrv/driver/internal/verb/check"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// CheckOptions add to what [Check] requires of a build.
type CheckOptions struct {
	RunsOn []string // comma-separated lists of GPUs, each of which must find an image in every source
	NoJIT  bool     // a GPU that has only PTX or SPIR-V fails; with no RunsOn, that goes for the GPUs that a source names
}

// Check audits a build or a command.
func Check(s *Subject, o CheckOptions) (*report.Audit, error) {
	q := runson.Question{Rules: load.Rules{NoJIT: o.NoJIT}}
	var notes []diag.Diagnostic
	for _, list := range o.RunsOn {
		m, err := machine.Named(list, s.config)
		if err != nil {
			return nil, err
		}
		q.GPUs, q.Driver = append(q.GPUs, m.GPUs...), cmp.Or(m.Driver, q.Driver)
		notes = append(notes, m.Diagnostics()...)
	}
	audit, err := check.Of(s.held, q)
	if err == nil {
		audit.Diagnostics = append(notes, audit.Diagnostics...)
	}
	return audit, err
}

// Package check audits every command of a build, and groups what it finds by cause.
//
// Each command is reduced to an outcome, so that its plan can be freed. The outcomes
// are counted, and last the sources and links of the build are compared with each other.
package check

import (
	"cmp"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// Of audits a build or a command. Each GPU of the question must find an image in every source.
func Of(s *subject.Subject, q runson.Question) (*report.Audit, error) {
	switch {
	case s.Missing() != nil:
		return nil, s.Missing()
	case s.Build != nil:
		return ofBuild(s.Build, q)
	case s.Kind == subject.Command:
		return ofBuild(build.OfCommand(s.Command), q)
	}
	return nil, s.Refuse("check")
}

// ofBuild checks every entry of a build. The error reports a bad setting or a damaged file.
func ofBuild(b *build.Build, q runson.Question) (*report.Audit, error) {
	settings, err := cmdline.Parse(b.Flags, b.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	t := newTally(q, settings.Silences)
	if b.Name != input.StdinName {
		t.report.Source = b.Name
	}
	if build.Walk(b, b.Entries(), t.examine, t.add); b.Err() != nil {
		return nil, b.Err()
	}
	t.report.Failures = b.Failures()
	if t.report.Commands == t.report.Other && len(t.report.Failures) == 0 {
		return nil, fmt.Errorf("%s has no command that runs a compiler", cmp.Or(b.Name, "the line"))
	}
	return t.finish(), nil
}

// An auditor examines single commands.
type auditor struct {
	runs     *runson.Report
	links    *cacheLinks
	silenced func(diag.Code) bool
}

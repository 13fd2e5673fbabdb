// Package check audits every command of a build, and groups what it finds by cause.
//
// Each command is reduced to an outcome, so that its plan can be freed. The outcomes
// are counted, and last the sources and links of the build are compared with each other.
package check

import (
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// Of audits a build or a command. Each of the GPUs must find an image in every source.
func Of(s *subject.Subject, gpus []gpu.ID) (*report.Audit, error) {
	switch {
	case s.Build != nil:
		return ofBuild(s.Build, gpus)
	case s.Kind == subject.Command:
		return ofBuild(build.OfCommand(s.Command), gpus)
	}
	return nil, s.Refuse("check")
}

// ofBuild checks every entry of a build. The error reports a bad setting or a damaged file.
func ofBuild(b *build.Build, gpus []gpu.ID) (*report.Audit, error) {
	settings, err := cmdline.Parse(b.Flags, b.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	t := newTally(gpus, settings.Silences)
	if b.Name != input.StdinName {
		t.report.Source = b.Name
	}
	if build.Walk(b, b.Entries(), t.examine, t.add); b.Err() != nil {
		return nil, b.Err()
	}
	return t.finish(), nil
}

// An auditor examines single commands.
type auditor struct {
	runs     *runson.Report
	links    *cacheLinks
	silenced func(diag.Code) bool
}

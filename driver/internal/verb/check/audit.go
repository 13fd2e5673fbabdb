// Package check audits every command of a build, and groups what it finds by cause.
//
// Each command is boiled down to an outcome, so that its plan can go. The outcomes
// are tallied, and last the sources and links of the build are held against each other.
package check

import (
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// Audit checks every entry of a build; each of the GPUs must find an image in
// every source. The error reports a bad setting or a damaged database.
func Audit(b *build.Build, gpus []gpu.ID) (*Report, error) {
	settings, err := cmdline.Parse(b.Flags, b.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	t := newTally(gpus, settings.Silences)
	t.report.Database = b.Name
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

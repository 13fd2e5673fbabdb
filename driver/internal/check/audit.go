// Package check audits every command of a build, and groups what it finds by cause.
//
// Each command is boiled down to an outcome, so that its plan can go. The outcomes
// are tallied, and last the sources and links of the build are held against each other.
package check

import (
	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// Audit checks every entry of a build; each of the GPUs must find an image in
// every source. The error reports a bad setting or a damaged database.
func Audit(b *build.Build, gpus []gpu.ID) (*Report, error) {
	settings, err := options.Parse(b.Flags, b.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	a := auditor{gpus: gpus, links: new(cacheLinks), silenced: settings.Silences}
	t := newTally(a)
	t.report.Database = b.Name
	if build.Walk(b, b.Entries(), a.examine, t.add); b.Err() != nil {
		return nil, b.Err()
	}
	return t.finish(), nil
}

// An auditor examines single commands.
type auditor struct {
	gpus     []gpu.ID
	links    *cacheLinks
	silenced func(diag.Code) bool
}

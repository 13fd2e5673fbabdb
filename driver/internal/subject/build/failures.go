package build

import "github.com/offdrv/offdrv/driver/report"

// Failures returns the errors that a log shows. It is
// complete once the entries have been read. Other formats have none.
func (b *Build) Failures() []report.Failure {
	if r, ok := b.reader.(interface{ Failures() []report.Failure }); ok {
		return r.Failures()
	}
	return nil
}

package build

import (
	"github.com/offdrv/offdrv/driver/internal/assume"
	"github.com/offdrv/offdrv/options/release"
)

// AssumptionNote says that an answer rests on a release which was only assumed,
// if it does: differs is asked about the command under each other release of its compiler.
func (c *Command) AssumptionNote(assumed *release.Profile, differs func(*Command) bool) string {
	if len(c.Words) > assume.MaxArgsToRetry {
		return ""
	}
	return assume.Note(assumed, func(other *release.Profile) bool {
		return differs(c.With([]string{"--emulate=" + other.String()}))
	})
}

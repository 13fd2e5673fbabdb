package build

import (
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/options/release"
)

// AssumptionNote says that an answer rests on a release which was only assumed,
// if it does: differs is asked about the command under each other release of its compiler.
func (c *Command) AssumptionNote(assumed *release.Profile, differs func(*Command) bool) string {
	if len(c.Words) > command.MaxArgsToRetry {
		return ""
	}
	return command.AssumptionNote(assumed, func(other *release.Profile) bool {
		return differs(c.With([]string{"--emulate=" + other.String()}))
	})
}

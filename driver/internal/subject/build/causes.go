package build

import (
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/report"
)

// Causes gather files by the message of their cause.
type Causes struct {
	label.Groups[string, report.Cause]
}

// Add adds a file to a cause.
func (c *Causes) Add(cause *report.Cause, f report.File) {
	group := c.Get(cause.Message, report.Cause{Message: cause.Message, Notes: cause.Notes})
	group.Files = append(group.Files, f)
}

// Finish returns the causes, each with its distinct files.
func (c *Causes) Finish() []*report.Cause {
	for _, cause := range c.Items {
		cause.Files = cause.Files.Distinct()
	}
	return c.Items
}

package driver

import (
	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/driver/report"
)

// Lower returns a command in its compiler's own options.
func Lower(s *Subject) (*report.Lowered, error) { return lower.Of(s.held) }

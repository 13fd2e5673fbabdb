package driver

import (
	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/driver/report"
)

// Explain says where each target of a command came from, and where each option
// went. Given a text, it explains only the options that contain it.
func Explain(s *Subject, only string) (*report.Explanation, error) { return explain.Of(s.held, only) }

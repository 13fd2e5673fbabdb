package driver

import (
	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/driver/report"
)

// Lower returns a command in its compiler's own options. If to names a spelling,
// such as "clang-22" or "cmake", the subject is translated into that one.
// A build that is translated for Clang streams, so close the subject only after its entries are read.
func Lower(s *Subject, to string) (*report.Lowered, error) {
	return lower.Of(s.held, to, s.config)
}

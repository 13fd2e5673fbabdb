package lower

import (
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
)

// archs writes a subject's archs in another spelling.
func archs(s *subject.Subject, to string) (*report.Lowered, error) {
	return nil, s.Refuse("lower --to=" + to)
}

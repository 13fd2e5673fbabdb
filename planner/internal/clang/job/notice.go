package job

import "github.com/offdrv/offdrv/options"

// A Notice says what the probed table made of an argument that a job's rules
// left alone. It matters only if no rule uses the argument in the end.
type Notice uint8

// The notices. Over several jobs the highest counts.
const (
	Unnoticed   Notice = iota // no job looks at it
	Understood                // a job looks at it, and all that follows is known
	ForTools                  // likewise for the compiler, but it changes other tools too
	Unexplained               // it has an effect that the table does not hold
	Settled                   // it shaped the graph and does nothing else, so the table is not asked
	Idle                      // it could have shaped the graph but did not, so it is unused whoever reads it
)

// Notice records what the table made of an argument in one job.
func (s *Session) Notice(a *options.Arg, n Notice) { s.notices[a.Index] = max(s.notices[a.Index], n) }

// Noticed returns what the table made of an argument over all jobs.
func (s *Session) Noticed(a *options.Arg) Notice { return s.notices[a.Index] }

// Package job holds what the planner and the tools say to each other: a
// request for one job, and the command line that answers it.
package job

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A Phase is a step on the way from source to program.
type Phase uint8

// The phases, in order.
const (
	Preprocess Phase = iota
	Precompile
	Compile
	Backend
	Assemble
	Link
)

// A File is an input or output of a job.
type File struct {
	Name   string // "-" for standard output; "" if there is none, or if Arg is an option
	Type   options.FileType
	Target options.Target // what it was built for
	Arg    *options.Arg   // the input, -l, -Wl, or -o that named it, if any
}

// A Request asks a tool for the command line of one job.
type Request struct {
	*Session
	Target options.Target
	Args   options.Args // the options that reach Target

	// Inputs are in the order that -ccc-print-bindings shows. For the compiler
	// the first is the source. Any others are what an offload action adds: the
	// host's bitcode for an OpenMP device job, device images for a host job.
	Inputs  []File
	Outputs []File // one, except when unbundling

	Phase  Phase  // the last phase that the job performs
	Source string // the input file that the job descends from
	CUID   string // the compilation unit ID of Source, or ""
}

// Output returns the job's first output.
func (r *Request) Output() File { return r.Outputs[0] }

// A Session is what the jobs of one plan share.
type Session struct {
	*options.Command
	Log *diag.Log

	LastPhase Phase // where the command stops

	// TempFile returns a stable name for a file that a tool needs besides its
	// outputs. The stem and suffix are those of the real driver's name.
	TempFile func(stem, suffix string) string

	// Unheard takes what rules say when they are only rehearsed.
	Unheard diag.Log

	claimed []bool
	notices []Notice
	shared  map[runKey]Words
}

type runKey struct {
	name   string
	target options.Target
}

// SharedRun returns a named run of words that is the same in every job for a
// target. It calls build the first time only.
func (s *Session) SharedRun(name string, t options.Target, build func() Words) Words {
	key := runKey{name, t}
	run, ok := s.shared[key]
	if !ok {
		if s.shared == nil {
			s.shared = map[runKey]Words{}
		}
		run = build()
		s.shared[key] = run
	}
	return run
}

// Alone returns the list that holds only a, without allocating. It is empty for nil.
func (s *Session) Alone(a *options.Arg) options.Args {
	if a == nil {
		return nil
	}
	return s.Command.Args[a.Index : a.Index+1 : a.Index+1]
}

// Claim records that a rule has acted on the arguments, so that they are
// neither unused nor unmodelled. It passes over nil.
func (s *Session) Claim(args ...*options.Arg) {
	if s.claimed == nil {
		s.claimed = make([]bool, len(s.Command.Args))
	}
	for _, a := range args {
		if a != nil {
			s.claimed[a.Index] = true
		}
	}
}

// Claimed reports whether any rule has acted on a.
func (s *Session) Claimed(a *options.Arg) bool { return s.claimed != nil && s.claimed[a.Index] }

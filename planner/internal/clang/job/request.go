// Package job holds what the planner and the tools say to each other: a
// request for one job, and the command line that answers it.
package job

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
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

// A Request asks a tool for the command line of one job.
type Request struct {
	*Session
	Target options.Target
	Args   options.Args // the options that reach Target

	// Inputs are in the order that -ccc-print-bindings shows. For the compiler
	// the first is the source. Any others are what an offload action adds: the
	// host's bitcode for an OpenMP device job, device images for a host job.
	Inputs  []planner.File
	Outputs []planner.File // one, except when unbundling

	Phase  Phase  // the last phase that the job performs
	Source string // the input file that the job descends from
	CUID   string // the compilation unit ID of Source, or ""
}

// Output returns the job's first output.
func (r *Request) Output() planner.File { return r.Outputs[0] }

// A Session is what the jobs of one plan share.
type Session struct {
	*planner.Builder
	clang.Details
	Mode Mode // nil for Clang itself

	Actions  []*action.Action // those that make the results
	Bindings []*action.Binding

	LastPhase Phase // where the command stops

	// TempFile returns a stable name for a file that a tool needs besides its
	// outputs. The stem and suffix are those of the real driver's name.
	TempFile func(stem, suffix string) string

	// Embedded is the PTX that the fat binaries hold.
	Embedded []planner.Image

	// Unheard takes what rules say when they are only rehearsed.
	Unheard diag.Log

	notices []Notice
	shared  map[runKey]planner.Words
	indexes map[listKey]map[string]options.Args
}

// NewSession starts the jobs of a plan, and settles where its command stops.
func NewSession(b *planner.Builder) *Session {
	s := &Session{Builder: b, Details: clang.Of(b.Command), notices: make([]Notice, len(b.Args)), shared: map[runKey]planner.Words{}, indexes: map[listKey]map[string]options.Args{}}
	s.findLastPhase()
	return s
}

type runKey struct {
	name   string
	target options.Target
}

// SharedRun returns a named run of words that is the same in every job for a
// target. It calls build the first time only.
func (s *Session) SharedRun(name string, t options.Target, build func() planner.Words) planner.Words {
	key := runKey{name, t}
	run, ok := s.shared[key]
	if !ok {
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

// DeviceTriples returns a target for each triple that any of the models offloads to.
func (s *Session) DeviceTriples(m options.Model) (triples []options.Target) {
	for _, t := range s.Targets {
		if t.Model&m != 0 && !slices.Contains(triples, t.WholeTriple()) {
			triples = append(triples, t.WholeTriple())
		}
	}
	return triples
}

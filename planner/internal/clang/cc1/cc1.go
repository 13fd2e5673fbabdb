// Package cc1 writes the command lines of Clang's own compiler and assembler.
//
// A line is the outcome of an ordered list of rules (see order.go). The list
// runs once for each kind of job and leaves a template: runs of words that all
// such jobs share, and between them the few words that name a file.
package cc1

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A Renderer writes the compiler jobs of one plan. The zero Renderer is ready to use.
type Renderer struct {
	templates map[kind]template
	sources   map[string]options.FileType
}

// typicalWords is room for most lines.
const typicalWords = 120

// A kind holds all that the shared words of a job depend on.
type kind struct {
	target    options.Target
	phase     job.Phase
	source    options.FileType // of the input that the job descends from
	in, out   options.FileType
	assembler bool // the job is -cc1as
}

// Compile returns the line of a "clang -cc1" job.
func (c *Renderer) Compile(r *job.Request) planner.Line { return c.render(r, false) }

// Assemble returns the line of a "clang -cc1as" job.
func (c *Renderer) Assemble(r *job.Request) planner.Line { return c.render(r, true) }

func (c *Renderer) render(r *job.Request, assembler bool) planner.Line {
	if c.templates == nil {
		c.templates, c.sources = map[kind]template{}, make(map[string]options.FileType, len(r.Command.Inputs))
		for _, in := range r.Command.Inputs {
			c.sources[in.Arg.Value()] = in.Type
		}
	}
	k := kind{r.Target, r.Phase, c.sources[r.Source], r.Inputs[0].Type, r.Output().Type, assembler}
	t, ok := c.templates[k]
	if !ok {
		b := &builder{Query: fact.For(r.Session, fact.CompiledFor(r.Target), r.Args), kind: k, words: make(planner.Words, 0, typicalWords)}
		if assembler {
			assemblerRules.apply(b)
		} else {
			compilerRules.apply(b)
		}
		t = b.finish()
		c.templates[k] = t
	}
	return t.fill(r)
}

// A template is a command line with gaps for the words that name files.
type template []piece

// A piece is a run of shared words and the gap after it.
type piece struct {
	shared planner.Words
	gap    fileRule // nil after the last run
}

// A fileRule appends words that differ from file to file. It runs for every job.
type fileRule func(r *job.Request, w *planner.Words)

func (t template) fill(r *job.Request) planner.Line {
	runs := make([]planner.Words, 0, 2*len(t))
	own := make(planner.Words, 0, 8)
	for _, p := range t {
		if len(p.shared) > 0 {
			runs = append(runs, p.shared)
		}
		if start := len(own); p.gap != nil {
			if p.gap(r, &own); len(own) > start {
				runs = append(runs, own[start:len(own):len(own)])
			}
		}
	}
	return planner.Line{Program: "clang", Runs: runs}
}

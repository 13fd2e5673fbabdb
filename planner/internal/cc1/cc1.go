// Package cc1 writes the command lines of Clang's own compiler and assembler.
package cc1

import "github.com/offdrv/offdrv/planner/internal/job"

// A Renderer writes the compiler jobs of one plan. The zero Renderer is ready to use.
type Renderer struct{}

// Compile returns the line of a "clang -cc1" job.
func (c *Renderer) Compile(r *job.Request) job.Line { return job.Line{Program: "clang"} }

// Assemble returns the line of a "clang -cc1as" job.
func (c *Renderer) Assemble(r *job.Request) job.Line { return job.Line{Program: "clang"} }

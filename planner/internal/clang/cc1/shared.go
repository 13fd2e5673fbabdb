package cc1

import (
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

// A Part is some words that the driver writes alike for every front end.
type Part func(*builder)

// The parts.
var (
	RelocationModel Part = relocationModel
	CodeModel       Part = codeModel
	FramePointer    Part = framePointer
	ROCmLibraries   Part = standardLibraries
)

// Words returns the part for the target of a query.
func (p Part) Words(q *fact.Query) planner.Words {
	b := &builder{Query: q, kind: kind{target: q.Target}, optimization: q.Optimization()}
	p(b)
	return b.words
}

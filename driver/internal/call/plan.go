package call

import (
	"bufio"
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/planner/compilers"
)

// Plan is the flags of plan.
type Plan struct {
	Format string `enum:"text,json,dot,mermaid" default:"text" help:"The format: ${enum}."`
	subjectFlags
	Args []string `arg:"" optional:"" help:"A compiler's command or only its arguments, as words or as one quoted shell line."`
}

// Help adds to the verb's help.
func (Plan) Help() string {
	return `Among the arguments, -###, -ccc-print-phases or -ccc-print-bindings asks for Clang's own listing in place of the text format.

Examples:

    offdrv plan --offload-arch=gfx906,gfx90a -c a.hip
    offdrv plan gcc-14 -fopenmp -foffload=nvptx-none=-march=sm_80 a.c
    offdrv plan --build=build/ src/gemm.hip
    offdrv plan --format=json clang++-22 --offload-arch=sm_80 a.cu > plan.json
    offdrv plan --format=dot -fopenmp --offload=mi300x,a100 a.c | dot -Tsvg > plan.svg`
}

func (v Plan) answer(words []string, c driver.Config) (*Answer, error) {
	s, err := driver.Open(words, v.configure(c))
	if err != nil {
		return nil, refusal(err)
	}
	defer s.Close()
	result, err := s.Plan()
	if err != nil {
		return nil, refusal(err)
	}
	format := v.Format
	if format == "text" {
		format = cmp.Or(render.AskedListing(result.Plan), format)
	}
	a := &Answer{Value: result, Status: result.Status(), Diagnostics: result.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Plan(w, (*compilers.Result)(result), format, colour)
	}}
	// The summary and the JSON have a place of their own for this.
	if format != "text" && format != "json" || result.Refused() {
		a.Diagnostics = slices.Concat(a.Diagnostics, command.Approximation(result.Plan))
	}
	return a, nil
}

package cli

import (
	"bufio"
	"os"
	"slices"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/assume"
	"github.com/offdrv/offdrv/driver/internal/summary"
	"github.com/offdrv/offdrv/driver/internal/verb"
	"github.com/offdrv/offdrv/planner"
)

type planCmd struct {
	buildFlag
	Format string   `enum:"text,json,dot,mermaid" default:"text" help:"The format: ${enum}."`
	Args   []string `arg:"" optional:"" help:"A compiler's command or only its arguments, as words or as one quoted shell line."`
}

func (planCmd) Help() string {
	return `Among the arguments, -###, -ccc-print-phases or -ccc-print-bindings asks for Clang's own listing in place of the text format.

Examples:

    offdrv plan --offload-arch=gfx906,gfx90a -c a.hip
    offdrv plan gcc-14 -fopenmp -foffload=nvptx-none=-march=sm_80 a.c
    offdrv plan --build=build/ src/gemm.hip
    offdrv plan --format=json clang++-22 --offload-arch=sm_80 a.cu > plan.json
    offdrv plan --format=dot -fopenmp --offload=mi300x,a100 a.c | dot -Tsvg > plan.svg`
}

func (c planCmd) Run(e *env, args tail) error {
	result, err := e.plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if _, listed := verb.AskedListing(c.Format, result.Plan); listed || result.Refused() {
		e.noteApproximation(result)
	}
	if c.Format == "json" {
		err = result.WriteJSON(e.stdout)
	} else if !result.Refused() {
		c.view(result.Plan)(e.stdout, result.Plan)
	}
	if err == nil && result.Refused() {
		return statusRefused
	}
	return err
}

// noteApproximation says that AMD's Clang is planned as an upstream one, for the views that have no heading to say it in.
func (e *env) noteApproximation(r *driver.Result) {
	if r.Invocation.Fork != "" {
		e.note("AMD's Clang is planned as upstream " + r.Invocation.Title())
	}
}

// view returns the function that writes a plan in the format or listing asked for.
func (c planCmd) view(p *planner.Plan) func(*bufio.Writer, *planner.Plan) {
	if l, ok := verb.AskedListing(c.Format, p); ok {
		return l.Write
	}
	return func(w *bufio.Writer, p *planner.Plan) { summary.Write(w, p, colourOf(os.Stdout)) }
}

// plan plans a command line under the settings in force.
func (e *env) plan(args []string) (*driver.Result, error) {
	if e.build != "" {
		return e.planInBuild(args)
	}
	return assume.Plan(slices.Concat(e.settingFlags, args), e.settings)
}

package driver

import (
	"bufio"
	"io"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Result is a plan with its diagnostics. It embeds the planner's plan, which embeds
// the command, so its Jobs, Targets and Release are fields of the result itself.
type Result struct {
	// Plan is never nil. If the command is refused it has no jobs.
	*planner.Plan
	Diagnostics []diag.Diagnostic // errors first
}

// Plan plans a command line. It reads only the argument files that the line names,
// and is safe to call from several goroutines. A line that the compiler would refuse
// is a Result too; the error reports a bad setting, a shell line that cannot be read, or
// text that holds no single command.
func Plan(args []string, settings options.Settings) (*Result, error) {
	c, err := subject.CommandOf(args, input.Config{Settings: settings})
	if err != nil {
		return nil, err
	}
	result, err := c.Plan()
	return (*Result)(result), err
}

// Plan returns the plan of a subject that is a command, a list of archs or a saved plan.
func (s *Subject) Plan() (*Result, error) {
	result, err := s.held.Plan("plan")
	if err != nil {
		return nil, err
	}
	result.Diagnostics = slices.Concat(result.Diagnostics, s.held.Warnings)
	return (*Result)(result), nil
}

// Refused reports whether the compiler would refuse the command line.
func (r *Result) Refused() bool { return (*compilers.Result)(r).Refused() }

// Status returns the exit status of "offdrv plan".
func (r *Result) Status() report.Status {
	if r.Refused() {
		return report.No
	}
	return report.Yes
}

// WriteJSON writes the plan and its diagnostics as "offdrv plan --format=json"
// does. A refused command has no targets and no jobs.
func (r *Result) WriteJSON(w io.Writer) error { return r.write(w, "json") }

// WriteListing writes the jobs as "offdrv -###" does, without the diagnostics.
func (r *Result) WriteListing(w io.Writer) error { return r.write(w, "-###") }

func (r *Result) write(w io.Writer, format string) error {
	buffered := bufio.NewWriter(w)
	if err := render.Plan(buffered, (*compilers.Result)(r), format, false); err != nil {
		return err
	}
	return buffered.Flush()
}

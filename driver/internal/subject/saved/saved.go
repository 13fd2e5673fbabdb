package saved

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compare"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Plan is a plan that was saved as JSON, or the dry run of a driver.
type Plan struct{ file *input.File }

// Open returns the saved plan in a file, which is read when a verb asks.
func Open(f *input.File) *Plan { return &Plan{f} }

// IsJSON reports whether a file starts as a JSON plan does.
func IsJSON(f *input.File) bool {
	rest, opens := strings.CutPrefix(f.Text(), "{")
	rest = strings.TrimLeft(rest, " \t\r\n")
	return opens && (rest == "" || strings.IndexAny(rest, `"}`) == 0)
}

// HoldsDryRun reports whether a text holds what Clang prints for -###, or nvcc for --dryrun.
func HoldsDryRun(text []byte) bool {
	decoded, _ := io.ReadAll(input.Decode(bytes.NewReader(text))) // reading from memory cannot fail
	return slices.ContainsFunc([]string{`" "-cc1`, `" "-fc1`, "#$ ", `" "-o" "`}, func(sign string) bool {
		return bytes.Contains(decoded, []byte(sign))
	})
}

// maxBytes limits the memory that a saved plan can take.
const maxBytes = 512 << 20

func (p *Plan) read() ([]byte, error) {
	content, err := p.file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(input.Decode(content), maxBytes+1))
	if err != nil {
		return nil, input.CannotRead(p.file.Name, err)
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", p.file.Name, maxBytes>>20)
	}
	return data, nil
}

// Side returns the jobs as a side to compare, under the name that the user gave. Those of a refused command are an error.
func (p *Plan) Side(name string) (*compare.Side, error) {
	data, err := p.read()
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return compare.OfDryRun(name, string(data))
	}
	d, err := Read(name, data)
	if err != nil {
		if log, logErr := compare.OfDryRun(name, string(data)); logErr == nil {
			return log, nil // another program's JSON came first
		}
		return nil, err
	}
	if message := d.Refusal(); message != "" {
		return nil, fmt.Errorf("%s: the saved command was refused: %s", name, message)
	}
	side := compare.OfPlan(name, d.restore().Plan)
	side.Release, side.Toolchain = d.Release, d.Toolchain
	return side, nil
}

// Result returns a JSON plan as it was planned, without the options of its command.
func (p *Plan) Result() (*compilers.Result, error) {
	data, err := p.read()
	if err != nil {
		return nil, err
	}
	d, err := Read(p.file.Name, data)
	if err != nil {
		return nil, err
	}
	if release.Lookup(d.Release) == nil {
		return nil, fmt.Errorf("%s: the plan is for '%s', which this offdrv does not know", p.file.Name, d.Release)
	}
	return d.restore(), nil
}

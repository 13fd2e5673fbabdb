package call

import (
	"bufio"
	"path/filepath"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// Check is the flags of check.
type Check struct {
	RunsOn   []string `placeholder:"GPUS" sep:"none" help:"The GPUs that must find an image: IDs, products or families, with commas."`
	Launcher bool     `help:"The build goes through 'offdrv run', so offdrv's spellings are allowed."`
	Format   string   `enum:"text,json,sarif" default:"text" help:"The format: ${enum}."`
	subjectFlags
	Database string `arg:"" optional:"" help:"A compile_commands.json, its folder, or - for standard input."`
}

// Help adds to the verb's help.
func (Check) Help() string {
	return `The status is 0 if there are no findings, 1 if there are, and 2 for any trouble. Nothing that the database names is run.

Examples:

    offdrv check build/
    offdrv check --runs-on=mi250x,mi300x build/compile_commands.json
    offdrv check --emulate=21 --format=sarif build/ > offload.sarif`
}

func (v Check) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) == 0 && v.Build == "" {
		words, v.As = []string{"."}, "build"
	}
	c.Settings.Lowered = v.Launcher
	s, err := driver.Open(words, v.configure(c))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	audit, err := driver.Check(s, v.RunsOn...)
	if err != nil {
		return nil, err
	}
	a := &Answer{Value: audit, Write: func(w *bufio.Writer, colour term.Colour) error {
		switch v.Format {
		case "json":
			return audit.JSON(w)
		case "sarif":
			root, _ := filepath.Abs(c.Settings.Dir)
			return audit.SARIF(w, root)
		}
		audit.Text(w, colour)
		return nil
	}}
	if len(audit.Findings) > 0 {
		a.Status = report.No
	}
	return a, nil
}

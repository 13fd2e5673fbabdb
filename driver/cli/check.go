package cli

import (
	"os"

	"github.com/offdrv/offdrv/driver/internal/check"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/options/gpu"
)

type checkCmd struct {
	RunsOn   []string `placeholder:"GPUS" sep:"none" help:"The GPUs that must find an image: IDs, products or families, with commas."`
	Launcher bool     `help:"The build goes through 'offdrv run', so offdrv's spellings are allowed."`
	Format   string   `enum:"text,json,sarif" default:"text" help:"The format: ${enum}."`
	Database string   `arg:"" optional:"" default:"." help:"A compile_commands.json, its folder, or - for standard input."`
}

func (checkCmd) Help() string {
	return `The status is 0 if there are no findings, 1 if there are, and 2 for any trouble. Nothing that the database names is run.

Examples:

    offdrv check build/
    offdrv check --runs-on=mi250x,mi300x build/compile_commands.json
    offdrv check --emulate=21 --format=sarif build/ > offload.sarif`
}

func (c checkCmd) Run(e *env) error {
	report, err := c.audit(e)
	if err != nil {
		return err
	}
	switch c.Format {
	case "json":
		err = report.JSON(e.stdout)
	case "sarif":
		root, _ := os.Getwd()
		err = report.SARIF(e.stdout, root)
	default:
		report.Text(e.stdout, colourOf(os.Stdout))
	}
	if err == nil && len(report.Findings) > 0 {
		return statusRefused
	}
	return err
}

func (c checkCmd) audit(e *env) (*check.Report, error) {
	var gpus []gpu.ID
	for _, list := range c.RunsOn {
		devices, err := runson.ParseGPUs(list)
		if err != nil {
			return nil, err
		}
		gpus = append(gpus, devices...)
	}
	b, finish, err := e.openBuild(c.Database)
	if err != nil {
		return nil, err
	}
	defer finish()
	b.Settings.Lowered = c.Launcher
	return check.Audit(b, gpus)
}

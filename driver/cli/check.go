package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/offdrv/offdrv/driver/internal/check"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/runson"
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
	audit := check.Audit{Settings: e.settings, Flags: e.settingFlags, Launcher: c.Launcher}
	for _, list := range c.RunsOn {
		devices, err := runson.ParseGPUs(list)
		if err != nil {
			return err
		}
		audit.RunsOn = append(audit.RunsOn, devices...)
	}
	report, err := c.read(audit)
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

func (c checkCmd) read(audit check.Audit) (*check.Report, error) {
	in, name, err := openDatabase(c.Database)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if isTerminal(os.Stderr) {
		audit.Progress = progress()
		defer os.Stderr.WriteString(clearLine)
	}
	return audit.Run(compdb.NewReader(in, name))
}

func openDatabase(name string) (*os.File, string, error) {
	if name == "-" {
		return os.Stdin, "<stdin>", nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, "compile_commands.json")
	}
	f, err := os.Open(name)
	if os.IsNotExist(err) {
		err = fmt.Errorf("there is no %s; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", name)
	}
	return f, name, err
}

const clearLine = "\r\x1b[K"

// progress returns a counter that stays hidden unless the work is long.
func progress() func(commands int) {
	next := time.Now().Add(500 * time.Millisecond)
	return func(commands int) {
		if now := time.Now(); now.After(next) {
			next = now.Add(100 * time.Millisecond)
			fmt.Fprintf(os.Stderr, "%schecked %d commands", clearLine, commands)
		}
	}
}

package call

import (
	"bufio"
	"path/filepath"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
)

// Check is the flags of check.
type Check struct {
	RunsOn   []string `placeholder:"GPUS" sep:"none" help:"The GPUs that must find an image: IDs, products or families, with commas."`
	NoJIT    bool     `name:"no-jit" help:"Fail a GPU that has only PTX or SPIR-V: one of --runs-on, or else one that the build names."`
	Launcher bool     `help:"The build goes through 'offdrv run', so offdrv's spellings are allowed."`
	Format   string   `enum:"text,json,sarif" default:"text" help:"The format: ${enum}."`
	subjectFlags
	Subject []string `arg:"" optional:"" help:"A build folder, a compile_commands.json, a build.ninja, a log, - for standard input, or one command."`
}

// Help adds to the verb's help.
func (Check) Help() string {
	return `The status is 0 if there are no findings, 1 if there are, and 2 if some GPU code was not understood or for any other trouble. Nothing that the build names is run.

Examples:

    offdrv check build/
    offdrv check --runs-on=mi250x,mi300x build/compile_commands.json
    make -n | offdrv check -
    offdrv check nvcc -arch=sm_80 -c k.cu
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
	audit, err := driver.Check(s, driver.CheckOptions{RunsOn: v.RunsOn, NoJIT: v.NoJIT})
	if err != nil {
		return nil, err
	}
	return &Answer{Value: audit, Status: audit.Status, Diagnostics: audit.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		root, _ := filepath.Abs(c.Settings.Dir)
		return render.Audit(w, audit, v.Format, root, colour)
	}}, nil
}

package cli

import (
	"errors"
	"os"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/runson"
)

type runsOnCmd struct {
	buildFlag
	GPU  string   `arg:"" optional:"" help:"An ID such as gfx90a:xnack-, a product or a family; several with commas."`
	Args []string `arg:"" optional:"" help:"A compiler's command or only its arguments, as words or as one quoted shell line."`
}

func (runsOnCmd) Help() string {
	return `A feature that GPU leaves out must be served both on and off. The status is 0 if the code runs, 1 if it does not, and 2 for any trouble.

Examples:

    offdrv runs-on mi250x --offload-arch=gfx90a:xnack+ -c a.hip
    offdrv runs-on gfx1103,gfx1201 --offload-arch=gfx11-generic -c a.hip
    offdrv runs-on h100 clang++-19 --offload-arch=sm_80 -c a.cu
    offdrv runs-on mi300x build/`
}

func (runsOnCmd) Run(e *env, args tail) error {
	if len(args) == 0 {
		return errors.New("runs-on needs a GPU and a command: offdrv runs-on gfx90a --offload-arch=gfx90a a.hip")
	}
	devices, err := runson.ParseGPUs(args[0])
	if err != nil {
		return err
	}
	if args = args[1:]; len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	plan := e.plan
	if s, ok, err := e.buildSubject(args); err != nil {
		return err
	} else if ok && len(s.found) != 1 {
		return e.runsOnBuild(s, devices)
	} else if ok {
		plan = func([]string) (*driver.Result, error) { return e.planSelection(s) }
	}
	result, err := plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if e.noteApproximation(result); result.Refused() {
		return statusTrouble
	}
	images := runson.Images(result.Plan)
	for _, device := range devices {
		verdict := runson.Judge(images, device)
		if verdict.Write(e.stdout, result.Plan, colourOf(os.Stdout)); !verdict.Runs() {
			err = statusRefused
		}
	}
	return err
}

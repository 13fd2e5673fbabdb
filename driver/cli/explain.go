package cli

import (
	"os"

	"github.com/offdrv/offdrv/driver/internal/explain"
)

type explainCmd struct {
	buildFlag
	Args []string `arg:"" optional:"" help:"Clang's arguments."`
}

func (explainCmd) Help() string {
	return `Examples:

    offdrv explain --offload=cdna2,mi300x --no-offload=gfx90a -c a.hip
    offdrv explain --offload-arch=gfx906,gfx90a -Xarch_gfx906 -O3 -O2 -c a.hip
    offdrv explain -fopenmp --offload=mi300x,a100 -ffast-math a.c
    offdrv explain --build=build/ src/gemm.hip`
}

func (explainCmd) Run(e *env, args tail) error {
	result, err := e.plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused() {
		return statusRefused
	}
	explain.Write(e.stdout, result.Plan, colourOf(os.Stdout))
	return nil
}

package cli

import (
	"os"

	"github.com/offdrv/offdrv/driver/internal/explain"
)

type explainCmd struct {
	buildFlag
	Format string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Only   string   `placeholder:"TEXT" help:"Explain only the options that contain this text."`
	Args   []string `arg:"" optional:"" help:"A compiler's command or only its arguments, as words or as one quoted shell line."`
}

func (explainCmd) Help() string {
	return `Examples:

    offdrv explain --offload=cdna2,mi300x --no-offload=gfx90a -c a.hip
    offdrv explain --offload-arch=gfx906,gfx90a -Xarch_gfx906 -O3 -O2 -c a.hip
    offdrv explain --only=math -fopenmp --offload=mi300x,a100 -ffast-math a.c
    offdrv explain nvcc -arch=sm_80 --use_fast_math -Xcompiler -O2 -c a.cu
    offdrv explain --build=build/ src/gemm.hip`
}

func (c explainCmd) Run(e *env, args tail) error {
	result, err := e.plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if c.Format == "json" {
		err = explain.JSON(e.stdout, result, c.Only)
	} else if !result.Refused() {
		explain.Write(e.stdout, result.Plan, c.Only, colourOf(os.Stdout))
	}
	if err == nil && result.Refused() {
		return statusRefused
	}
	return err
}

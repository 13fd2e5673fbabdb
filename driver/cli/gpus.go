package cli

import (
	"os"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/gpus"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

type gpusCmd struct {
	Format  string `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Pattern string `arg:"" optional:"" help:"A name, vendor, family, product or glob, with any features."`
}

func (gpusCmd) Help() string {
	return `With --emulate, only the GPUs of that release are listed. In GCC's column, 'map:' stands before the releases that only take a GPU in -march-map=, and ':xnack-' marks code that by default needs xnack off.

Examples:

    offdrv gpus mi300x
    offdrv gpus 'gfx11*' --emulate=19
    offdrv gpus --format=json '*:xnack+'`
}

func (c gpusCmd) Run(e *env) error {
	// A plan of no arguments fails, but first settles the release.
	assumed, err := e.plan(nil)
	if err != nil {
		return err
	}
	list, err := gpus.Select(c.Pattern)
	if err != nil {
		return err
	}
	nothing := diag.Diagnostic{Severity: diag.Error, Message: "no GPU matches '" + c.Pattern + "'"}
	if len(list) > 0 && !assumed.DefaultRelease {
		nothing.Notef("%s %s", list[0].Name, list[0].Availability(assumed.Release))
		if slices.Contains(list[0].GCCMapsIn(), assumed.Release) {
			nothing.Notef("-march-map=%s builds PTX for %s, which runs on it", list[0].Name, list[0].GCCBuilds(assumed.Release).Name)
		}
		list = slices.DeleteFunc(list, func(p *gpu.Processor) bool { return !p.KnownTo(assumed.Release) })
	}
	if c.Format == "json" {
		err = gpus.JSON(e.stdout, list)
	} else if len(list) > 0 {
		gpus.Text(e.stdout, list, colourOf(os.Stdout))
	}
	if err == nil && len(list) == 0 {
		e.report([]diag.Diagnostic{nothing})
		return statusRefused
	}
	return err
}

package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/lower"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options/diag"
)

type lowerCmd struct {
	Args []string `arg:"" optional:"" help:"A compiler's arguments, with offdrv's spellings among them."`
}

func (lowerCmd) Help() string {
	return `The result is one line, quoted for a POSIX shell, for the release that --emulate names. Other arguments pass through in order.

Examples:

    offdrv lower --offload=mi250x,mi300x -offload=gfx942,-DFP8 -c a.hip
    offdrv lower --emulate=20 --offload=gfx906,gfx1100 '--Xoffload=gfx9* -O2' -c a.hip
    offdrv lower nvcc --offload=a100,h100 -c a.cu
    eval "$(offdrv lower clang++-22 --offload-options=gpus.yaml -c a.hip)"`
}

func (lowerCmd) Run(e *env, args tail) error {
	result, err := lower.Command(slices.Concat(e.settingFlags, args), e.settings)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused {
		return statusRefused
	}
	line := strings.TrimSpace(strings.TrimSpace(result.Before) + " " + diag.Shell(result.Args...) + " " + strings.TrimSpace(result.After))
	if isTerminal(os.Stdout) {
		// A shell needs control characters as they are, but a terminal would act on them.
		line = term.Safe(line)
	}
	_, err = fmt.Fprintln(e.stdout, line)
	return err
}

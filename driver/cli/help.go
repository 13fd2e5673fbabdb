package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/offdrv/offdrv/options/release"
)

const description = `Show what Clang would run for a CUDA, HIP, OpenMP or SYCL command, with no compiler, SDK or GPU.

With no verb, the arguments are Clang's. -###, -ccc-print-phases and -ccc-print-bindings give Clang's own listings.`

const shortHelp = `offdrv shows what Clang would run for a CUDA, HIP, OpenMP or SYCL command.
It needs no compiler, SDK or GPU, and the inputs need not exist.

  offdrv --offload-arch=gfx906,gfx90a a.hip          the targets and the job graph
  offdrv -### --offload-arch=gfx906 a.hip            every job, as Clang lists them
  offdrv explain --offload=mi300x,a100 -fopenmp a.c  where each target and option came from
  offdrv diff --emulate=22 --emulate=23 -c a.hip     what an upgrade changes
  offdrv runs-on mi250x --offload-arch=gfx90a a.hip  which image a GPU would load
  offdrv images libkernels.so                        the GPU images in a built file
  offdrv check build/                                audit a compile_commands.json

Run 'offdrv --help' for all verbs and settings.
`

// version returns the version that the Go tool recorded when it built the program.
func version() string {
	built := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return fmt.Sprintf("offdrv %s, emulating Clang %s", built, releaseRange())
}

func releaseRange() string {
	return fmt.Sprintf("%d to %d", release.All()[0].Number, release.Newest().Number)
}

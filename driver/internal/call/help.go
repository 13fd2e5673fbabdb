package call

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/release"
)

const description = `Show what a CUDA, HIP, OpenMP, OpenACC or SYCL build makes, and which GPUs can run it. No compiler, SDK or GPU is needed.

With no verb, the arguments are a compiler's command; with no compiler named, they are Clang's. -### lists every job.`

const shortHelp = `offdrv shows what a GPU build makes, and which GPUs can run it. It emulates Clang,
flang, hipcc, nvcc and GCC, so it needs no compiler, SDK or GPU.

Will it run on my GPU?
  offdrv runs-on native .venv/                       an environment, package, program or build
  offdrv images libkernels.so                        the GPU images in a built file
Why did my build fail?
  offdrv check build.log                             a log, a build folder or a database
Which archs should I build?
  offdrv cover t4,a100,h100                          the list to write for some GPUs
  offdrv TORCH_CUDA_ARCH_LIST='8.0;9.0+PTX'          what a list builds
What does this command build? The inputs need not exist.
  offdrv nvcc -arch=sm_80 -c a.cu                    the targets and the job graph
  offdrv -### --offload-arch=gfx906 a.hip            every job, as Clang lists them
  offdrv explain --offload=mi300x,a100 -fopenmp a.c  where each target and option came from
  offdrv diff --emulate=22 --emulate=23 -c a.hip     what an upgrade changes

Run 'offdrv --help' for all verbs and settings.
`

// version returns the version that the Go tool recorded when it built the program.
func version() string {
	built := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return fmt.Sprintf("offdrv %s, emulating %s", built, releaseRange())
}

// releaseRange returns "Clang 17 to 23, nvcc 12.0 to 13.3, GCC 12 to 16".
func releaseRange() string {
	var ranges []string
	for _, f := range release.Families() {
		ranges = append(ranges, f.Releases()[0].Title()+" to "+label.Number(f.Newest()))
	}
	return strings.Join(ranges, ", ")
}

package call

import (
	"bufio"
	"errors"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
)

// RunsOn is the flags of runs-on.
type RunsOn struct {
	Format string `enum:"text,json" default:"text" help:"The format: ${enum}."`
	NoJIT  bool   `name:"no-jit" help:"Fail a GPU that has only PTX or SPIR-V, which is compiled at load time."`
	subjectFlags
	GPU  string   `arg:"" optional:"" help:"An ID such as gfx90a:xnack-, a product or a family; several with commas; native for this machine's; or the output of nvidia-smi or rocminfo."`
	Args []string `arg:"" optional:"" help:"A command, as words or as one quoted shell line; built files; or a build's folder."`
}

// Help adds to the verb's help.
func (RunsOn) Help() string {
	return `A feature that GPU leaves out must be served both on and off. The status is 0 if the code runs, 1 if it does not, and 2 if offdrv cannot tell.

Examples:

    offdrv runs-on mi250x --offload-arch=gfx90a:xnack+ -c a.hip
    offdrv runs-on gfx1103,gfx1201 --offload-arch=gfx11-generic -c a.hip
    offdrv runs-on h100 nvcc -gencode arch=compute_80,code=sm_80 -c a.cu
    offdrv runs-on 'NVIDIA GeForce RTX 4090' libkernels.so
    offdrv runs-on mi300x build/`
}

func (v RunsOn) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) == 0 {
		return nil, errors.New("runs-on needs a GPU and a command: offdrv runs-on gfx90a --offload-arch=gfx90a a.hip")
	}
	gpus, words := words[0], words[1:]
	if len(words) > 0 && words[0] == "--" {
		words = words[1:]
	}
	s, err := driver.Open(words, v.configure(c))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	verdict, err := driver.RunsOn(s, gpus, driver.RunsOnOptions{NoJIT: v.NoJIT})
	if err != nil {
		return nil, err
	}
	return &Answer{Value: verdict, Status: verdict.Status, Diagnostics: verdict.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Verdict(w, verdict, v.Format, colour)
	}}, nil
}

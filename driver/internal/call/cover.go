package call

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// Cover is the flags of cover.
type Cover struct {
	Format string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	To     string   `placeholder:"SPELLING" help:"Print only one value: nvcc, clang, hipcc, gcc, cmake, torch, bazel or spack."`
	Exact  bool     `help:"Give each GPU its own image."`
	NoPTX  bool     `name:"no-ptx" help:"Leave out the PTX for later GPUs."`
	GPUs   []string `arg:"" name:"gpus" optional:"" help:"Products, IDs or families, with commas."`
}

// Help adds to the verb's help.
func (Cover) Help() string {
	return `The answer is the smallest set of images that serves every GPU with machine code, plus the PTX of the newest. --cuda-version and --emulate choose the toolkit and the release. The status is 1 if those cannot build for a GPU.

Examples:

    offdrv cover t4,a100,h100,4090,5090,b200 --cuda-version=12.8
    offdrv cover mi300x,mi355x,rx7900xtx
    cmake -DCMAKE_CUDA_ARCHITECTURES="$(offdrv cover --to=cmake a100,h100)" ..
    offdrv cover --to=torch-amd a100,mi250x,mi300x`
}

func (v Cover) answer(words []string, c driver.Config) (*Answer, error) {
	cover, err := driver.Cover(strings.Join(words, ","), driver.CoverOptions{To: v.To, Exact: v.Exact, NoPTX: v.NoPTX}, c)
	if err != nil {
		return nil, err
	}
	return &Answer{Value: cover, Status: cover.Status, Diagnostics: cover.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) (err error) {
		if v.To == "" || v.Format == "json" {
			return render.Cover(w, cover, v.Format, colour)
		}
		if cover.Status == report.Yes {
			_, err = fmt.Fprintln(w, cover.Value)
		}
		return err
	}}, nil
}

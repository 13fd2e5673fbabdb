package call

import (
	"bufio"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
)

// Explain is the flags of explain.
type Explain struct {
	Format string `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Only   string `placeholder:"TEXT" help:"Explain only the options that contain this text."`
	subjectFlags
	Args []string `arg:"" optional:"" help:"A compiler's command or only its arguments, as words or as one quoted shell line."`
}

// Help adds to the verb's help.
func (Explain) Help() string {
	return `Examples:

    offdrv explain --offload=cdna2,mi300x --no-offload=gfx90a -c a.hip
    offdrv explain --offload-arch=gfx906,gfx90a -Xarch_gfx906 -O3 -O2 -c a.hip
    offdrv explain --only=math -fopenmp --offload=mi300x,a100 -ffast-math a.c
    offdrv explain nvcc -arch=sm_80 --use_fast_math -Xcompiler -O2 -c a.cu
    offdrv explain --build=build/ src/gemm.hip`
}

func (v Explain) answer(words []string, c driver.Config) (*Answer, error) {
	s, err := driver.Open(words, v.configure(c))
	if err != nil {
		return nil, refusal(err)
	}
	defer s.Close()
	e, err := driver.Explain(s, v.Only)
	if err != nil {
		return nil, refusal(err)
	}
	return &Answer{Value: e, Status: e.Status, Diagnostics: e.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Explanation(w, e, v.Format, colour)
	}}, nil
}

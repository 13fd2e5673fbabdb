package call

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
)

// GPUs is the flags of gpus.
type GPUs struct {
	Format  string `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Pattern string `arg:"" optional:"" help:"A name, vendor, family, product or glob, with any features."`
}

// Help adds to the verb's help.
func (GPUs) Help() string {
	return `With --emulate, only the GPUs of that release are listed. In GCC's column, 'map:' stands before the releases that only take a GPU in -march-map=, and ':xnack-' marks code that by default needs xnack off.

Examples:

    offdrv gpus mi300x
    offdrv gpus 'gfx11*' --emulate=19
    offdrv gpus --format=json '*:xnack+'`
}

func (v GPUs) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) > 1 {
		return nil, fmt.Errorf("unexpected argument %s; quote a name that has spaces", words[1])
	}
	list, err := driver.GPUs(strings.Join(words, ""), c)
	if err != nil {
		return nil, err
	}
	return &Answer{Value: list, Status: list.Status, Diagnostics: list.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.GPUs(w, list, v.Format, colour)
	}}, nil
}

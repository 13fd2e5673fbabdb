package call

import (
	"bufio"
	"errors"
	"io/fs"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// Images is the flags of images.
type Images struct {
	Format  string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Without []string `placeholder:"ARCHS" help:"Say what dropping these targets would save, and which GPUs would lose by it."`
	Files   []string `arg:"" optional:"" name:"file" help:"Objects, libraries, programs, GPU binaries, folders or packages."`
}

// Help adds to the verb's help.
func (Images) Help() string {
	return `The status is 2 if a file or package is damaged, or has a part that offdrv cannot look into.

Examples:

    offdrv images /usr/lib/x86_64-linux-gnu/librocrand.so.1
    offdrv images --format=json a.o libkernels.a
    offdrv images --without=sm_60,sm_70 dist/kernels-1.0-cp312-linux_x86_64.whl
    offdrv runs-on rtx4090 libkernels.so`
}

func (v Images) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) == 0 {
		return nil, errors.New("images needs a file, as in 'offdrv images libkernels.so'")
	}
	// A quoted command or list is no missing file: its refusal names the verbs that take it.
	if _, err := fs.Stat(input.FS(c.Settings), words[0]); err == nil || !strings.ContainsAny(words[0], " =") {
		c.As = "files"
	}
	s, err := driver.Open(words, c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	all, err := driver.Images(s, driver.ImagesOptions{Without: strings.Join(v.Without, ",")})
	if err != nil {
		return nil, err
	}
	return &Answer{Value: all, Status: all.Status, Diagnostics: all.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Images(w, all, v.Format, colour)
	}}, nil
}

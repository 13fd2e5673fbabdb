package call

import (
	"bufio"
	"errors"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/verb/images"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// Images is the flags of images.
type Images struct {
	Format string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Files  []string `arg:"" optional:"" name:"file" help:"Objects, archives, libraries, programs or bare GPU binaries."`
}

// Help adds to the verb's help.
func (Images) Help() string {
	return `The status is 2 if a file is damaged, or has a part that offdrv cannot look into.

Examples:

    offdrv images /usr/lib/x86_64-linux-gnu/librocrand.so.1
    offdrv images --format=json a.o libkernels.a
    offdrv runs-on rtx4090 libkernels.so`
}

func (v Images) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) == 0 {
		return nil, errors.New("images needs a file, as in 'offdrv images libkernels.so'")
	}
	c.As = "files"
	s, err := driver.Open(words, c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	all, err := driver.Images(s)
	if err != nil {
		return nil, err
	}
	a := &Answer{Value: all, Write: func(w *bufio.Writer, colour term.Colour) error {
		if v.Format == "json" {
			return images.JSON(w, all)
		}
		for _, f := range all {
			if f.Error == "" {
				f.Text(w, colour)
			}
		}
		return nil
	}}
	for _, f := range all {
		if f.Error != "" || len(f.Unread) > 0 {
			a.Status = report.Unknown
		}
		if f.Error != "" {
			a.Diagnostics = append(a.Diagnostics, diag.Diagnostic{Severity: diag.Error, Message: "cannot read '" + f.File + "': " + f.Error})
		}
	}
	return a, nil
}

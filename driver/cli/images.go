package cli

import (
	"os"

	"github.com/offdrv/offdrv/driver/internal/images"
	"github.com/offdrv/offdrv/options/diag"
)

type imagesCmd struct {
	Format string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	Files  []string `arg:"" name:"file" help:"Objects, archives, libraries, programs or bare GPU binaries."`
}

func (imagesCmd) Help() string {
	return `The status is 2 if a file is damaged, or has a part that offdrv cannot look into.

Examples:

    offdrv images /usr/lib/x86_64-linux-gnu/librocrand.so.1
    offdrv images --format=json a.o libkernels.a
    offdrv runs-on rtx4090 libkernels.so`
}

func (c imagesCmd) Run(e *env) (trouble error) {
	var all []images.Summary
	for _, name := range c.Files {
		s := images.Summarize(name)
		if s.Error != "" || len(s.Unread) > 0 {
			trouble = statusTrouble
		}
		if s.Error != "" {
			e.stdout.Flush() // so that a terminal shows the files in order
			e.report([]diag.Diagnostic{{Severity: diag.Error, Message: "cannot read '" + name + "': " + s.Error}})
		} else if c.Format == "text" {
			s.Text(e.stdout, colourOf(os.Stdout))
		}
		all = append(all, s)
	}
	if c.Format == "json" {
		if err := images.JSON(e.stdout, all); err != nil {
			return err
		}
	}
	return trouble
}

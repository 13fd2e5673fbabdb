package call

import (
	"bufio"
	"fmt"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// Lower is the flags of lower.
type Lower struct {
	To string `placeholder:"SPELLING" help:"Translate for nvcc, clang, hipcc, gcc, cmake, torch, bazel or spack. A compiler may have a release, as in clang-22."`
	subjectFlags
	Args []string `arg:"" optional:"" help:"A compiler's arguments, with offdrv's spellings among them."`
}

// Help adds to the verb's help.
func (Lower) Help() string {
	return `The result is one line, quoted for a POSIX shell, for the release that --emulate names. Other arguments pass through in order.

With --to=clang, a whole command of nvcc or hipcc is translated, and a warning names each thing that is lost. A build or a log becomes a compilation database for clangd and clang-tidy.

Examples:

    offdrv lower --offload=mi250x,mi300x -offload=gfx942,-DFP8 -c a.hip
    offdrv lower --emulate=20 --offload=gfx906,gfx1100 '--Xoffload=gfx9* -O2' -c a.hip
    offdrv lower nvcc --offload=a100,h100 -c a.cu
    offdrv lower --to=clang-22 nvcc -arch=sm_80 --use_fast_math -c k.cu
    offdrv lower --to=clang-22 --build=build > tidy/compile_commands.json
    eval "$(offdrv lower clang++-22 --offload-options=gpus.yaml -c a.hip)"`
}

func (v Lower) answer(words []string, c driver.Config) (*Answer, error) {
	s, err := driver.Open(words, v.configure(c))
	if err != nil {
		return nil, refusal(err)
	}
	lowered, err := driver.Lower(s, v.To)
	if err == nil && lowered.Entries != nil {
		return databaseAnswer(s, lowered), nil
	}
	s.Close()
	if err != nil {
		return nil, refusal(err)
	}
	return &Answer{Value: lowered, Status: lowered.Status, Diagnostics: lowered.Diagnostics, Verbatim: true, Write: func(w *bufio.Writer, _ term.Colour) (err error) {
		if lowered.Status == report.Yes {
			_, err = fmt.Fprintln(w, lowered.Text)
		}
		return err
	}}, nil
}

// databaseAnswer streams a translated build. What was lost is known only at its end.
func databaseAnswer(s *driver.Subject, lowered *report.Lowered) *Answer {
	a := &Answer{Value: lowered}
	a.Write = func(w *bufio.Writer, _ term.Colour) error {
		defer s.Close()
		err := render.Database(w, lowered.Entries)
		a.Status, a.Diagnostics = lowered.Status, lowered.Diagnostics
		return err
	}
	return a
}

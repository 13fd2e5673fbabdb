// Package cli is the offdrv command. It is the only package that touches the
// process: its arguments, environment, terminal and exit status.
package cli

import (
	"bufio"
	"errors"
	"os"

	xterm "golang.org/x/term"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// Main runs offdrv with the process's arguments, and exits. Other modules can
// register it as a command of their own testscripts.
func Main() {
	e := &env{
		stdout: bufio.NewWriterSize(os.Stdout, 64<<10),
		stderr: bufio.NewWriter(os.Stderr),
		config: driver.Config{Stdin: os.Stdin, Getenv: os.Getenv, Settings: options.Settings{
			Emulate:     os.Getenv("OFFDRV_EMULATE"),
			CUDAVersion: os.Getenv("OFFDRV_CUDA_VERSION"),
			CUDADriver:  os.Getenv("OFFDRV_CUDA_DRIVER"),
			Native:      os.Getenv("OFFDRV_NATIVE"),
		}},
	}
	err := e.dispatch(os.Args[1:])
	if flushErr := e.stdout.Flush(); flushErr != nil {
		err = flushErr
	}
	os.Exit(int(e.statusOf(err)))
}

// An env is what offdrv may use of the process.
type env struct {
	stdout, stderr *bufio.Writer
	config         driver.Config
}

func (e *env) dispatch(args []string) error {
	c, err := call.Read(args)
	if err != nil {
		return err
	}
	switch flags := c.Verb.(type) {
	case *call.Run:
		return e.run(c.Settings, c.Words)
	case *call.Completion:
		return e.complete(flags)
	}
	var meter progress
	if isTerminal(os.Stderr) {
		e.config.Progress = meter.start()
	}
	var answer *call.Answer
	if _, isCheck := c.Verb.(*call.Check); isCheck {
		withLargerHeap(func() { answer = c.Answer(e.config) })
	} else {
		answer = c.Answer(e.config)
	}
	meter.clear()
	return e.show(answer)
}

// show writes an answer, and returns its status.
func (e *env) show(a *call.Answer) error {
	e.report(a.Diagnostics)
	reported := len(a.Diagnostics)
	write := a.Write
	if isTerminal(os.Stdout) {
		write = a.WriteSafely
	}
	if err := write(e.stdout, colourOf(os.Stdout)); err != nil {
		return err
	}
	if late := a.Diagnostics[reported:]; len(late) > 0 {
		e.stdout.Flush() // Main reports its error
		e.report(late)
	}
	return status(a.Status)
}

// A status is an exit status. As an error it says that all has been reported.
type status int

func (s status) Error() string { return "already reported" }

func (e *env) statusOf(err error) status {
	var s status
	if err == nil || errors.As(err, &s) {
		return s
	}
	failure := call.Failure(err)
	e.report(failure.Diagnostics)
	return status(failure.Status)
}

// report writes diagnostics to standard error.
func (e *env) report(list []diag.Diagnostic) {
	if len(list) > 0 {
		render.Diagnostics(e.stderr, list, colourOf(os.Stderr))
		e.stderr.Flush()
	}
}

func isTerminal(f *os.File) bool { return xterm.IsTerminal(int(f.Fd())) }

func colourOf(f *os.File) term.Colour {
	return term.Colour(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(f))
}

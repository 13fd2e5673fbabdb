// Package cli is the offdrv command. It is the only package that touches the
// process: its arguments, environment, terminal and exit status.
package cli

import (
	"bufio"
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	xterm "golang.org/x/term"

	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// Main runs offdrv with the process's arguments, and exits. Other modules can
// register it as a command of their own testscripts.
func Main() {
	// A plan keeps most of what it allocates, and check keeps almost nothing. Either
	// way the default collects far too often. Changing it stops the world, so that
	// waits for the first collection, which a small run never reaches.
	runtime.AddCleanup(new([16]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)
	e := &env{
		stdout: bufio.NewWriterSize(os.Stdout, 64<<10),
		stderr: bufio.NewWriter(os.Stderr),
		settings: options.Settings{
			Emulate:     os.Getenv("OFFDRV_EMULATE"),
			CUDAVersion: os.Getenv("OFFDRV_CUDA_VERSION"),
			Native:      os.Getenv("OFFDRV_NATIVE"),
		},
	}
	err := dispatch(e, os.Args[1:])
	e.stderr.Flush()
	if flushErr := e.stdout.Flush(); flushErr != nil {
		err = flushErr
	}
	os.Exit(int(e.statusOf(err)))
}

// An env is what a verb may use of the process.
type env struct {
	stdout, stderr *bufio.Writer
	settings       options.Settings // from the environment; flags override them
	// settingFlags are the settings that stood before the verb or among its own
	// flags. A verb that plans puts them before each command line.
	settingFlags []string
	build        string // the value of --build
}

// A status is an exit status. As an error it says that all has been reported.
type status int

const (
	statusRefused status = 1 // or, for the verbs that judge, "differs" and "has findings"
	statusTrouble status = 2
)

func (s status) Error() string { return "already reported" }

func (e *env) statusOf(err error) status {
	var s status
	if err == nil || errors.As(err, &s) {
		return s
	}
	e.report([]diag.Diagnostic{{Severity: diag.Error, Message: err.Error()}})
	return statusTrouble
}

// report writes diagnostics to standard error.
func (e *env) report(list []diag.Diagnostic) {
	if len(list) > 0 {
		listing.Diagnostics(e.stderr, list, colourOf(os.Stderr))
		e.stderr.Flush()
	}
}

// note writes a note of its own to standard error, if there is one.
func (e *env) note(text string) {
	if text != "" {
		listing.Note(e.stderr, text, colourOf(os.Stderr))
		e.stderr.Flush()
	}
}

func isTerminal(f *os.File) bool { return xterm.IsTerminal(int(f.Fd())) }

func colourOf(f *os.File) term.Colour {
	return term.Colour(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(f))
}

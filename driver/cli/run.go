package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// The statuses with which a shell reports a program that it cannot start.
const (
	statusCannotRun status = 126
	statusNotFound  status = 127
)

// run lowers a command, and becomes its compiler.
func (e *env) run(settings, words []string) error {
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return errors.New("run needs a compiler before its arguments, as in 'offdrv run clang++ -c a.hip'")
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return e.cannotRun(words[0], err)
	}
	result, err := lower.ToRun(settings, words, e.config.Settings, machine{})
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused {
		return status(report.No)
	}
	// A wrapper may lose a response file, and sccache does not cache with this one.
	if err = become(path, result.Args, "", nil); errors.Is(err, syscall.E2BIG) {
		if args, response, flag := result.Shortened(); response != nil {
			err = become(path, args, flag, response)
		}
	}
	if _, exited := errors.AsType[status](err); exited {
		return err
	}
	return e.cannotRun(words[0], err)
}

// machine is the one that offdrv runs on.
type machine struct{}

func (machine) Follow(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	target, _ := filepath.EvalSymlinks(path)
	return target
}

// Version leaves the launchers out, since they may do more than launch, but not the variables that they set.
func (machine) Version(inv options.Invocation) (string, error) {
	words := []string{inv.Compiler, "--version"}
	if slices.ContainsFunc(inv.Launchers, func(word string) bool { return spell.Program(word) == "env" }) {
		assignments := slices.DeleteFunc(slices.Clone(inv.Launchers), func(word string) bool { return strings.IndexAny(word, "-/=") < 1 || !strings.Contains(word, "=") })
		words = slices.Concat([]string{"env"}, assignments, words)
	}
	output, err := exec.Command(words[0], words[1:]...).Output()
	return string(output), err
}

func (e *env) cannotRun(name string, err error) status {
	s := statusCannotRun
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		s = statusNotFound
	}
	if lookup, ok := errors.AsType[*exec.Error](err); ok {
		err = lookup.Err
	}
	e.report([]diag.Diagnostic{{Severity: diag.Error, Message: fmt.Sprintf("cannot run '%s': %v", name, err)}})
	return s
}

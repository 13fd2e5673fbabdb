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

	"github.com/offdrv/offdrv/driver/internal/lower"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

type runCmd struct {
	Compiler string   `arg:"" optional:"" help:"The compiler, which launchers such as ccache or env may precede."`
	Args     []string `arg:"" optional:"" help:"Its arguments, with offdrv's spellings among them."`
}

func (runCmd) Help() string {
	return `The streams, signals and exit status are the compiler's. The release comes from --emulate, the compiler's name, $OFFDRV_EMULATE or else the compiler's --version.

Examples:

    offdrv run clang++-22 --offload=mi250x,mi300x -offload=gfx942,-DFP8 -c a.hip
    offdrv run ccache amdclang++ --offload-options=gpus.yaml -c a.hip
    cmake -DCMAKE_CXX_COMPILER_LAUNCHER='offdrv;run' -B build`
}

// The statuses with which a shell reports a program that it cannot start.
const (
	statusCannotRun status = 126
	statusNotFound  status = 127
)

func (runCmd) Run(e *env, words tail) error {
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return errors.New("run needs a compiler before its arguments, as in 'offdrv run clang++ -c a.hip'")
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return e.cannotRun(words[0], err)
	}
	result, err := lower.ToRun(e.settingFlags, words, e.settings, machine{})
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused {
		return statusRefused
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

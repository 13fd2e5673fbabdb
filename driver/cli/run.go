package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/offdrv/offdrv/driver/internal/ccache"
	"github.com/offdrv/offdrv/driver/internal/lower"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

type runCmd struct {
	Compiler string   `arg:"" optional:"" help:"The compiler, or ccache followed by the compiler."`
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
	end := 1 + compilerPlace(words)
	command := words[:end]
	result, err := lower.For(describeCompiler(command), slices.Concat(e.settingFlags, words[end:]), e.settings)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused {
		return statusRefused
	}
	// A wrapper may lose a response file, and sccache does not cache with this one.
	if err = become(path, slices.Concat(command, result.Args), "", nil); errors.Is(err, syscall.E2BIG) {
		if args, response, flag := result.Shortened(); response != nil {
			err = become(path, slices.Concat(command, args), flag, response)
		}
	}
	if _, exited := errors.AsType[status](err); exited {
		return err
	}
	return e.cannotRun(words[0], err)
}

// compilerPlace returns the place of the compiler, which launchers may precede.
func compilerPlace(words []string) int {
	for i, word := range words {
		if options.IsClang(word) {
			return i
		} else if strings.IndexAny(word, "-@") == 0 {
			break
		}
	}
	if spell.Program(words[0]) != "ccache" {
		return 0
	}
	// ccache takes KEY=VALUE settings before the compiler.
	return 1 + slices.IndexFunc(words[1:], func(word string) bool { return !strings.Contains(word, "=") })
}

// describeCompiler describes the last word of a command, given the launchers before it.
func describeCompiler(command []string) lower.Compiler {
	name := command[len(command)-1]
	return lower.Compiler{
		Name:       name,
		AssumesHIP: spell.Program(name) == "hipcc",
		Release:    func() (int, error) { return askRelease(name) },
		Unknown:    !options.IsClang(name) && !strings.Contains(name, "gcc"),
		Cached:     slices.ContainsFunc(command, isCcache),
	}
}

func isCcache(name string) bool {
	path, _ := exec.LookPath(name)
	return ccache.IsAt(cmp.Or(path, name))
}

// askRelease returns the major version that a compiler reports.
func askRelease(name string) (int, error) {
	const advice = "name its release with --emulate"
	output, err := exec.Command(name, "--version").Output()
	if err != nil {
		return 0, fmt.Errorf("'%s --version' failed: %v; %s", name, err, advice)
	}
	number := 0
	_, version, _ := strings.Cut(string(output), "clang version ")
	if _, err := fmt.Sscanf(version, "%d", &number); err != nil || number < 1 {
		return 0, fmt.Errorf("'%s --version' shows no Clang version, and only Clang takes the lowered options; if it is one, %s", name, advice)
	}
	return number, nil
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

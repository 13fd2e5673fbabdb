package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/assume"
	"github.com/offdrv/offdrv/driver/internal/images"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

type runsOnCmd struct {
	buildFlag
	GPU  string   `arg:"" optional:"" help:"An ID such as gfx90a:xnack-, a product or a family; several with commas."`
	Args []string `arg:"" optional:"" help:"A command, as words or as one quoted shell line; built files; or a build's folder."`
}

func (runsOnCmd) Help() string {
	return `A feature that GPU leaves out must be served both on and off. The status is 0 if the code runs, 1 if it does not, and 2 if offdrv cannot tell.

Examples:

    offdrv runs-on mi250x --offload-arch=gfx90a:xnack+ -c a.hip
    offdrv runs-on gfx1103,gfx1201 --offload-arch=gfx11-generic -c a.hip
    offdrv runs-on h100 nvcc -gencode arch=compute_80,code=sm_80 -c a.cu
    offdrv runs-on 'NVIDIA GeForce RTX 4090' libkernels.so
    offdrv runs-on mi300x build/`
}

func (runsOnCmd) Run(e *env, args tail) error {
	if len(args) == 0 {
		return errors.New("runs-on needs a GPU and a command: offdrv runs-on gfx90a --offload-arch=gfx90a a.hip")
	}
	devices, err := runson.ParseGPUs(args[0])
	if err != nil {
		return err
	}
	if args = args[1:]; len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	plan := e.plan
	if s, ok, err := e.buildSubject(args); err != nil {
		return err
	} else if ok && len(s.found) != 1 {
		return e.runsOnBuild(s, devices)
	} else if ok {
		plan = func([]string) (*driver.Result, error) { return e.planSelection(s) }
	} else if namesBuiltFiles(args) {
		code, err := codeOfFiles(args)
		if err != nil {
			return err
		}
		return e.judge(code, devices)
	}
	result, err := plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if e.noteApproximation(result); result.Refused() {
		return statusTrouble
	}
	if e.build == "" {
		e.noteAssumedVerdict(result, args, devices)
	}
	return e.judge(runson.OfPlan(result.Plan), devices)
}

// noteAssumedVerdict says so if a verdict rests on a release that nothing chose.
func (e *env) noteAssumedVerdict(r *driver.Result, args []string, devices []gpu.ID) {
	code := runson.OfPlan(r.Plan)
	e.note(assume.Retry(r, slices.Concat(e.settingFlags, args), e.settings, func(other *driver.Result) bool {
		otherCode := runson.OfPlan(other.Plan)
		return slices.ContainsFunc(devices, func(d gpu.ID) bool { return code.Judge(d).Outcome() != otherCode.Judge(d).Outcome() })
	}))
}

// judge writes each GPU's verdict. One that is missing outweighs one that fails.
func (e *env) judge(code runson.Code, devices []gpu.ID) error {
	var worst status
	for _, device := range devices {
		verdict := code.Judge(device)
		verdict.Write(e.stdout, colourOf(os.Stdout))
		switch verdict.Outcome() {
		case runson.DoesNotRun, runson.HostOnly:
			worst = max(worst, statusRefused)
		case runson.Unread:
			worst = statusTrouble
		}
	}
	if worst == 0 {
		return nil
	}
	return worst
}

// namesBuiltFiles reports whether the words are files to open, and no command:
// none is a flag or a source, and the first of several is no compiler.
func namesBuiltFiles(words []string) bool {
	if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return strings.IndexAny(word, "-@") == 0 || isSource(word) }) {
		return false
	}
	_, missing := os.Stat(words[0])
	if len(words) == 1 {
		return missing == nil || !strings.ContainsAny(words[0], " \t") // or it is a shell line
	}
	inv, err := cmdline.Identify(words, options.Settings{})
	return err == nil && (inv.Kind == options.Unnamed || missing == nil && inv.Kind == options.Guessed && len(inv.Launchers) == 0)
}

// isSource reports whether a compiler would compile a file of this name. Bitcode
// and bare containers are built files, though Clang has types for them.
func isSource(name string) bool {
	if slices.Contains([]string{".bc", ".ptx", ".cubin", ".fatbin", ".hipfb"}, filepath.Ext(name)) {
		return false
	}
	c, err := cmdline.ParseLenient([]string{"-c", name}, options.Settings{}, new(diag.Log))
	return err == nil && c.HasSource()
}

// codeOfFiles reads files as the parts of one program.
func codeOfFiles(names []string) (runson.Code, error) {
	var files []runson.File
	for _, name := range names {
		f, err := images.Open(name)
		if err != nil {
			return runson.Code{}, fmt.Errorf("cannot read '%s': %w", name, err)
		}
		prefix := ""
		if len(names) > 1 {
			prefix = name + ": "
		}
		files = append(files, f.Needed(prefix))
	}
	return runson.OfFiles(files...), nil
}

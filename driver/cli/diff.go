package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

type diffCmd struct {
	buildFlag
	Format string   `enum:"text,json" default:"text" help:"The format: ${enum}."`
	A      string   `arg:"" optional:"" help:"A quoted command line, a saved JSON plan, a compiler, a saved dry run, a build, or - for standard input."`
	B      string   `arg:"" optional:"" help:"The other side, likewise."`
	Args   []string `arg:"" optional:"" help:"The compiler's arguments, which follow each side that is a command line."`
}

func (diffCmd) Help() string {
	return `The status is 0 if the plans are the same, 1 if they differ, and 2 for any trouble.

The first two words are the sides, even if they are settings. A setting for both sides goes before the verb, or after the sides.

Examples:

    offdrv diff --emulate=22 --emulate=23 --offload-arch=gfx906 -c a.hip
    offdrv diff -O2 '-O2 -offload=gfx906,-DVEGA' --offload=gfx906,gfx90a -c a.hip
    offdrv diff gcc-14 gcc-16 -fopenmp -foffload=amdgcn-amdhsa a.c
    offdrv diff clang.log '--offload-arch=gfx90a -c a.hip'
    offdrv diff --format=json old.json new.json
    offdrv diff --emulate=22 --emulate=23 --build=build/
    offdrv diff build-old/ build-new/`
}

func (c diffCmd) Run(e *env, args tail) error {
	if len(args) < 2 {
		return errors.New("diff needs two sides; see 'offdrv diff --help'")
	}
	if cmdline.SettingWords(args) == 2 {
		return fmt.Errorf("a side is one word; write %s=%s", args[0], args[1])
	}
	if flag, _, _ := strings.Cut(args[0], "="); isSetting(args[0]) && args[1] != "" && !strings.Contains(args[1], flag) {
		e.report([]diag.Diagnostic{{Severity: diag.Warning, Message: fmt.Sprintf("the two sides are '%s' and '%s'", args[0], args[1]),
			Notes: []string{"a setting for both sides goes before the verb: offdrv " + args[0] + " diff A B"}}})
	}
	names, shared := [2]string(args), []string(args[2:])
	switch {
	case isBuild(names[0]) || isBuild(names[1]):
		return c.compareBuilds(e, names, shared)
	case e.build != "":
		return c.compareInBuild(e, names, shared)
	case len(shared) > 0 && !slices.ContainsFunc(names[:], func(name string) bool { return !isFileName(name) }):
		return fmt.Errorf("both sides are files, so nothing takes the argument '%s'", shared[0])
	}
	return c.compare(e, names, func(side []string) (*driver.Result, error) { return e.plan(diff.WithShared(side, shared)) })
}

// A sidePlanner plans the words of a side with whatever both sides share.
type sidePlanner func(side []string) (*driver.Result, error)

func (c diffCmd) compare(e *env, names [2]string, plan sidePlanner) error {
	sides, err := e.loadSides(names, plan)
	if err != nil {
		return err
	}
	report := diff.Compare(sides[0], sides[1])
	if doubt := report.Doubt(); doubt != "" {
		return fmt.Errorf("the plans are alike, but the commands may not be: %s", doubt)
	}
	if c.Format == "json" {
		err = term.JSON(e.stdout, report)
	} else {
		report.WriteText(e.stdout, colourOf(os.Stdout))
	}
	if err == nil && !report.Same {
		return statusRefused
	}
	return err
}

// isSetting reports whether a side is nothing but one of offdrv's settings.
func isSetting(side string) bool {
	return !strings.Contains(side, " ") && cmdline.SettingWords([]string{side}) > 0
}

// loadSides reads the saved sides first, since a real compiler's log says which
// release a command line beside it is meant for.
func (e *env) loadSides(names [2]string, plan sidePlanner) (sides [2]*diff.Side, err error) {
	for i, name := range names {
		if !isFileName(name) {
			continue
		}
		if sides[i], err = readSide(name); err != nil {
			return sides, err
		}
		if s := sides[i]; s.Real && release.Lookup(s.Release) != nil {
			e.settings.Emulate = cmp.Or(e.settings.Emulate, s.Release)
		}
	}
	told := map[string]bool{}
	for i, name := range names {
		if sides[i] == nil {
			if sides[i], err = e.planSide(name, plan, told); err != nil {
				return sides, err
			}
		}
	}
	return sides, nil
}

// isFileName reports whether a side names a file, be it there or not. Clang takes
// any unknown word for an object, so a mistyped name must not get that far.
func isFileName(side string) bool {
	words := strings.Fields(side)
	if len(words) == 0 || side != "-" && strings.ContainsAny(words[0][:1], "-@") {
		return false
	}
	info, err := os.Stat(side)
	isSaved := err == nil && info.Mode().IsRegular() && info.Mode()&0o111 == 0 && !cmdline.IsClang(side) && path.Ext(side) != ".exe"
	if diff.IsCompiler(side) && !isSaved || options.IsSource(side) {
		return false
	}
	if err == nil || len(words) == 1 {
		return true
	}
	hasOption := slices.ContainsFunc(words, func(word string) bool { return word[0] == '-' })
	return !hasOption && slices.Contains([]string{".json", ".log", ".txt"}, path.Ext(side))
}

// maxSaved bounds the memory that a saved side can take.
const maxSaved = 512 << 20

func readSide(name string) (*diff.Side, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, fmt.Errorf("cannot read the side '%s': %w", name, errors.Unwrap(err))
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, maxSaved+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSaved {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, maxSaved>>20)
	}
	return diff.Read(name, data)
}

// planSide plans a command line, and reports the diagnostics that are not yet told.
func (e *env) planSide(line string, plan sidePlanner, told map[string]bool) (*diff.Side, error) {
	words, err := diff.SplitSide(line)
	if err != nil {
		return nil, err
	}
	result, err := plan(words)
	if err != nil {
		return nil, err
	}
	e.report(slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d diag.Diagnostic) bool {
		repeat := told[d.Text()]
		told[d.Text()] = true
		return repeat
	}))
	if result.Refused() {
		return nil, fmt.Errorf("the side '%s' is refused, so there is nothing to compare", line)
	}
	return diff.FromPlan(line, result.Plan).WithWarnings(result.Diagnostics), nil
}

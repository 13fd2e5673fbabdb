package build

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// Doubt returns why the plan of a command for GPU code cannot decide a verdict, or nil if it can.
// Most of what offdrv does not model cannot change which images are built, and is no doubt.
func (c *Command) Doubt(r *compilers.Result) *report.Cause {
	doubt := func(note, format string, a ...any) *report.Cause {
		return &report.Cause{Message: fmt.Sprintf(format, a...), Notes: []string{note}}
	}
	const editIt = "ask about the built file instead, with 'offdrv runs-on GPU FILE'"
	called := &r.Invocation
	switch word := unexpandedWord(c.Args(), r.Diagnostics); {
	case word != "":
		return doubt("write its value in its place, or give offdrv a log in which the shell has expanded it", "'%s' is for a shell to expand, and may hold any flags", word)
	case r.Refused():
		return nil
	case called.Kind == options.Guessed && called.Assumed && (c.Name == "cc" || c.Name == "c++" || !NamesTargets(r.Command)):
		return doubt(fmt.Sprintf("its flags fit %s, and another compiler would refuse them or build other code; say which it is, as in --emulate=%s", r.Release.Family, r.Release),
			"nothing says which compiler %s is", c.Program())
	case called.Beyond != "" && r.Release.Family != release.NVCC && r.Release == r.Release.Family.Releases()[0]:
		return doubt(fmt.Sprintf("--emulate=%s judges the build as if it used %s", r.Release, r.Release.Title()),
			"%s is older than the releases that offdrv knows, and may lack these targets", called.Beyond)
	case slices.ContainsFunc(c.Launchers, func(word string) bool { return strings.HasPrefix(word, "CCC_OVERRIDE_OPTIONS=") }) && r.Release.Family == release.Clang:
		return doubt(editIt, "CCC_OVERRIDE_OPTIONS may change any flag, and is not modelled")
	case r.Release.Family == release.Clang && bits.OnesCount8(uint8(r.Host.Model)) > 1:
		return doubt(editIt, "the targets of one source with several offload models are not modelled")
	}
	if i := slices.IndexFunc(r.Diagnostics, mayChooseTargets); i >= 0 {
		return doubt(editIt, "'%s' may change which targets are built, and is not modelled", strings.Join(r.Diagnostics[i].Arg, " "))
	}
	return nil
}

// DoubtOfTyped is [Command.Doubt] for a command that the user typed, in one sentence, or "".
func DoubtOfTyped(r *compilers.Result) string {
	// Whoever types a compiler's own flags knows which compiler stands behind the name.
	if len(r.Images) == 0 || r.Invocation.Kind == options.Guessed && NamesTargets(r.Command) {
		return ""
	}
	cause := (&Command{Invocation: r.Invocation}).Doubt(r)
	if cause == nil {
		return ""
	}
	return strings.Join(append([]string{cause.Message}, cause.Notes...), "; ")
}

// NamesTargets reports whether an argument, and no default, chooses a target.
func NamesTargets(c *options.Command) bool {
	return slices.ContainsFunc(c.Choices, func(choice options.Choice) bool { return choice.Arg != nil })
}

// unexpandedWord returns a $VARIABLE or `command` that stands for flags, or that makes the compiler refuse a flag.
// One that is only part of a macro or a path changes no target.
func unexpandedWord(args []string, diagnostics []diag.Diagnostic) string {
	refusal := diag.FirstError(diagnostics)
	for i, word := range args {
		isPath := i > 0 && slices.Contains([]string{"-o", "-I", "-L", "-isystem", "-MF", "-MT"}, args[i-1])
		switch at := strings.IndexAny(word, "$`"); {
		case at == 0 && !isPath && !strings.Contains(word, "/") && !isFileWord(word):
			return word
		case at >= 0 && refusal != nil && (refusal.Mentions(word[at:]) || slices.Contains(refusal.Arg, word)):
			return word
		}
	}
	return ""
}

func mayChooseTargets(d diag.Diagnostic) bool {
	return d.Code == diag.Unmodelled && len(d.Arg) > 0 &&
		spell.HasPrefix(d.Arg[0], "--offload-arch", "--no-offload-arch", "--offload-target", "-fno-offload-via-llvm", "-foffload-via-llvm", "--cuda-gpu-arch", "-fopenmp-targets", "-fsycl-targets")
}

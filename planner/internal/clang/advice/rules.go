package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// Unmatched returns the notes on one of Clang's rules that matches no target.
func Unmatched(c *options.Command, s *options.Scope) []string {
	if s.Flag.Is("-Xopenmp-target", "-Xopenmp-target=") && c.Host.Model&options.OpenMP == 0 {
		return []string{"the devices are not OpenMP's; write -Xarch_device " + diag.Shell(s.Args[0].Words...)}
	}
	near, _ := cmdline.Matching(s.Pattern, c.Targets)
	if len(near) == 0 || !s.Flag.Is("-Xarch_") {
		return nil
	}
	// It would match if it were a pattern.
	word := s.Args[0].Words[0]
	if slices.ContainsFunc(near, func(t options.Target) bool { return t.Arch == "" }) {
		return []string{fmt.Sprintf("Clang %d binds no arch to %s that -Xarch_ could match; write -Xarch_device %s", c.Release.Number, near[0], diag.Shell(word))}
	}
	var exact []string
	for _, t := range near {
		exact = append(exact, "-Xarch_"+t.Arch, word)
	}
	return []string{
		fmt.Sprintf("Clang %d compares it with the whole canonical ID; write %s", c.Release.Number, diag.Shell(exact...)),
		"or use a pattern, through 'offdrv run': " + diag.Shell("--Xoffload="+s.Pattern, diag.Shell(word)),
	}
}

// unusedMarch warns of an OpenMP -march= whose GPU is not built.
func (a *adviser) unusedMarch() {
	for _, arg := range a.Args {
		if !NamesDevice(a.Command, arg) || !arg.Is("-march=") {
			continue
		}
		id, err := gpu.ParseID(arg.Value())
		if err == nil && !slices.ContainsFunc(a.Targets, func(t options.Target) bool { return t.ID == id }) {
			a.Warn(diag.Overridden, arg, "%s names a GPU that is no target; %s", arg.Quoted(), describeTargets(a.Targets)).
				Notef("only the last -march= counts, and only without --offload-arch=; name every GPU that way, as in --offload-arch=%s", id)
		}
	}
}

func describeTargets(targets []options.Target) string {
	if len(targets) == 1 {
		return "the only target is " + targets[0].String()
	}
	var names []string
	for _, t := range targets {
		names = append(names, t.String())
	}
	return "the targets are " + strings.Join(names, ", ")
}

// NamesDevice reports whether an option inside a rule is there to choose a target.
func NamesDevice(c *options.Command, a *options.Arg) bool {
	return a.Scope != nil && (a.Is("--offload-arch=", "--no-offload-arch=") ||
		a.Is("-march=") && len(a.Scope.Triples) > 0 && a.Scope.Triples[0].IsGPU() && c.Host.Model == options.OpenMP)
}

package flang

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/clang/lower"
	"github.com/offdrv/offdrv/options/internal/lowering"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// flang has no -Xarch_. So a rule can be expressed only if its option, written
// plainly, acts on no target that the rule leaves out.

const offloadLinker = "-Xoffload-linker"

// actsOn reports whether an option outside any rule does something for a target.
func actsOn(c *options.Command, a *options.Arg, t options.Target) bool {
	switch {
	case t.Device && c.HostOnly && !lowering.Links(c):
		return false
	case a.Is("-mcode-object-version=", "--rocm-path=", "--rocm-device-lib-path="):
		return t.Triple.IsAMDGPU()
	case a.Is("-fopenmp-target-debug", "-fno-openmp-target-debug", "-fopenmp-target-debug=",
		"-fopenmp-assume-no-thread-state", "-fopenmp-assume-no-nested-parallelism", offloadLinker):
		return t.Device
	case a.In(class.Machine):
		return t.Triple == c.Host.Triple
	case a.In(class.LinkerInput | class.Link):
		return !t.Device
	}
	return true
}

// spellOption returns flang's words for an option in a rule that matches some
// target. If there are none, it says why in the log.
func spellOption(c *options.Command, a *options.Arg, log *diag.Log) []string {
	if toLinker := a.LinkerWords(); toLinker != nil && a.Scope.Targets[0].Device {
		return spellLinkerWords(c, a, toLinker, log)
	}
	sides := c.Sides()
	leftOut := slices.IndexFunc(sides, func(t options.Target) bool { return actsOn(c, a, t) && !slices.Contains(a.Scope.Targets, t) })
	if leftOut < 0 {
		return a.Words
	}
	d := refuseRule(c, a, log).Notef("flang has no flag like Clang's -Xarch_, so the option would reach %s too", sides[leftOut]).
		Notef("write it outside the rule, for every target; or build the program once for each")
	if rule := a.Scope; len(rule.Args) == 1 && rule.Flag.At.File == "" {
		d.Offer(a.Replacement(a.Words...))
	}
	return nil
}

func spellLinkerWords(c *options.Command, a *options.Arg, toLinker []string, log *diag.Log) (words []string) {
	if why := table.ReleasesOf(release.Flang, offloadLinker).Availability(c.Release); why != "" {
		refuseRule(c, a, log).Notef("%s, which reaches the device links, %s", offloadLinker, why)
	}
	for _, triple := range a.Scope.Triples {
		for _, word := range toLinker {
			words = append(words, offloadLinker+"-"+string(triple), word)
		}
	}
	return words
}

func refuseRule(c *options.Command, a *options.Arg, log *diag.Log) *diag.Diagnostic {
	return options.ErrorAt(log, a, "%s cannot confine '%s' in %s to some targets", c.Release.Title(), a, a.Quoted())
}

// spellRule returns flang's words for a rule. One for devices that the command does not build has none.
func spellRule(c *options.Command, s *options.Scope, log *diag.Log) (words []string) {
	if len(s.Targets) == 0 || s.Targets[0].Device && c.HostOnly && !lowering.Links(c) {
		return nil
	}
	for _, a := range s.Args {
		if !a.Inert {
			words = append(words, spellOption(c, a, log)...)
		}
	}
	return words
}

// checkRules refuses the rules that no command of flang can express. A lenient reading leaves that to the lowering.
func checkRules(r args.Reading) {
	for _, s := range r.Scopes {
		spellRule(r.Command, s, r.Excusable)
	}
}

// Lowering returns how offdrv's spellings are written for flang: lists as for Clang, and rules as plain options.
func Lowering(*options.Command) lowering.Family {
	plain := func(l *lowering.Line) {
		for _, s := range l.Scopes {
			if l.UsesNative() && s.Pattern != "host" && s.Pattern != "device" {
				l.RequireNative(s.Flag)
			}
			l.Edits[s.Flag] = spellRule(l.Command, s, l.Log)
		}
		lower.Lists(l)
	}
	return lowering.Family{
		Ways:         []func(*lowering.Line){plain, lower.ListsWithoutTriples},
		KnowsNative:  true,
		ResponseFlag: "@",
		DeviceFlags:  []string{"-fopenmp"},
		Join:         func(_ *options.Command, head, args, tail []string) []string { return slices.Concat(head, args, tail) },
	}
}

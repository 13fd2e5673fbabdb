package clang

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/clang/choose"
	"github.com/offdrv/offdrv/options/release"
)

// resolveRules works out what each rule reaches, now that the targets are known.
func resolveRules(c *options.Command, lenient bool, log *diag.Log) {
	if len(c.Scopes) == 0 {
		return
	}
	compilesDevice, triples := choose.CompilesDevice(c), c.Globals.Last("--offload-targets=")
	for _, s := range c.Scopes {
		if s.IsPattern() {
			options.MatchPattern(c, s)
			checkPatternRule(c, s, log)
			continue
		}
		covers := func(t options.Target) bool { return choose.NamesTriple(s, t, c.Release) }
		options.Match(c, s, func(t options.Target) bool {
			return covers(t) || s.Flag.Is("-Xarch_") && t.Arch != "" && s.Pattern == t.Arch
		}, covers)
		switch message := fault(s, c.Release); {
		case len(s.Targets) == 0 || lenient:
		case message != "" && s.Targets[0].Device && !compilesDevice:
			// No job looks at the rule.
		case message != "":
			options.AddNotes(options.ErrorAt(log, s.Flag, message, s.Flag), hintRefusedRule(c, s))
		case choose.IsOpenMPRule(s) && s.Pattern == "" && (triples == nil || len(triples.Values) != 1):
			options.ErrorAt(log, s.Flag, "cannot deduce implicit triple value for -Xopenmp-target, specify triple using -Xopenmp-target=<triple>").
				Notef("write -Xopenmp-target=%s %s", s.Targets[0].Triple, s.Flag.Value())
		}
	}
}

func checkPatternRule(c *options.Command, s *options.Scope, log *diag.Log) {
	if len(s.Targets) == 0 || !s.Targets[0].Device {
		return
	}
	for _, a := range s.Args {
		checkProcessorInRule(a, log)
		checkLinkerOptionInRule(a, c.Release, log)
	}
}

// checkProcessorInRule lets a rule repeat its GPU in -mcpu= or -march=, which
// then says nothing new, and refuses another.
func checkProcessorInRule(a *options.Arg, log *diag.Log) {
	if !a.Is("-mcpu=", "-march=") {
		return
	}
	id, _ := gpu.ParseID(a.Value())
	for _, t := range a.Scope.Targets {
		switch {
		case t.ID.Processor == nil:
		case id.Processor == t.ID.Processor && t.ID.Settings.Satisfies(id.Settings):
			a.Inert = true
		default:
			options.ErrorAt(log, a, "'%s' in %s names another processor than the target %s", a, a.Quoted(), t).
				Notef("a rule says how to compile, never what; add a target with --offload=%s", a.Value())
			return
		}
	}
}

// checkLinkerOptionInRule refuses to give a linker option to part of a triple:
// no release can keep it from the links of the other targets.
func checkLinkerOptionInRule(a *options.Arg, r *release.Profile, log *diag.Log) {
	if !a.In(class.LinkerInput) && !a.Is("-Xoffload-linker") {
		return
	}
	for _, t := range a.Scope.Targets {
		if !slices.Contains(a.Scope.Triples, t.Triple) {
			options.ErrorAt(log, a, "Clang %d cannot confine the linker option '%s' in %s to %s", r.Number, a, a.Quoted(), t).
				Notef("linker options reach a whole triple; use the pattern %s", t.Triple.Arch())
			return
		}
	}
}

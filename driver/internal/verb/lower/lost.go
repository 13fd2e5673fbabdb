package lower

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/compilers"
)

// nameLost warns of each of offdrv's arguments that reaches the compiler in no
// form. Only a compile that is known to have no device side is spared, since a
// build gives its flags to every source of a target.
func (l *line) nameLost() {
	if !l.lowering.AnyMachine {
		compilers.WarnOfUnmatched(l.Command, l.log)
	}
	if !l.lowering.Links && (len(l.Targets) == 0 || l.HostOnly) && !l.opaque && !l.Host.Triple.IsGPU() {
		return
	}
	told := l.log.All() // the advice stops after a few, so this is short
	isTold := func(a *options.Arg) bool {
		if a.Scope != nil {
			a = a.Scope.Flag
		}
		return slices.ContainsFunc(told, func(d *diag.Diagnostic) bool { return d.Code == diag.Unmatched && slices.Equal(d.Arg, a.Words) })
	}
	acts := l.listsThatAct()
	for _, a := range l.Args {
		if why := l.whyLost(a, acts); why != "" && !isTold(a) {
			a.NoteOrigin(l.log.Advisef(diag.Unmatched, "%s is left out: %s", describe(a), why))
		}
	}
}

func describe(a *options.Arg) string {
	if a.Scope != nil {
		return "'" + a.String() + "' in " + a.Quoted()
	}
	return a.Quoted()
}

// listsThatAct returns the arguments that add or remove some target. What comes of
// them all is written, though not always in each one's place.
func (l *line) listsThatAct() map[*options.Arg]bool {
	acts := map[*options.Arg]bool{}
	for _, c := range l.Choices {
		acts[c.Arg] = acts[c.Arg] || len(c.Targets) > 0 || c.Remove && c.Written == "all"
	}
	return acts
}

func (l *line) whyLost(a *options.Arg, acts map[*options.Arg]bool) string {
	if s := a.Scope; s != nil {
		if s.IsPattern() && len(l.edits.Words[s.Flag]) > 0 && !s.Flag.Inert {
			return l.edits.LeftOut[a]
		}
		return ""
	}
	switch {
	case !a.IsOwn() || a.Is("--offload-options="):
		return ""
	case a.Inert:
		return "after a $ Clang takes only a linker's inputs"
	case len(l.edits.Words[a]) > 0 || acts[a] || slices.ContainsFunc(a.Triples, l.builds):
		return ""
	case len(l.Targets) == 0 && l.Host.Triple.IsGPU():
		return "the command compiles directly for " + string(l.Host.Triple) + ", so it has no offload targets"
	case len(l.Targets) == 0:
		return "the command has no device side"
	case a.Carries == nil:
		return "it adds or removes no target"
	case len(a.Carries.Targets) == 0:
		return "it matches no target"
	case !slices.ContainsFunc(a.Carries.Args, func(a *options.Arg) bool { return !a.Inert }): // it only repeats its target
		return ""
	}
	return "no job of this command would take it"
}

func (l *line) builds(triple options.Triple) bool {
	return slices.ContainsFunc(l.Targets, func(t options.Target) bool { return t.Triple == triple })
}

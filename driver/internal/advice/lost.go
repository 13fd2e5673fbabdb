package advice

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fate"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A loss is one way in which an option fails, with the targets that it fails for.
type loss struct {
	fate.Fate
	targets []options.Target
}

// lostOptions warns of scoped options that are overridden or dropped.
func (a *adviser) lostOptions() {
	if !slices.ContainsFunc(a.Scopes, func(s *options.Scope) bool { return len(s.Targets) > 0 }) {
		return
	}
	fates := fate.New(a.Plan)
	a.tuning = map[options.Triple]map[string]bool{}
	for _, s := range a.Scopes {
		for _, arg := range s.Args {
			switch {
			case arg.Is("--offload-arch=", "--no-offload-arch=") || a.hasSaidEnough():
			case arg.Is("-march=") && len(s.Triples) > 0 && s.Triples[0].IsGPU() && a.Host.Model == options.OpenMP:
				a.unusedMarch(arg)
			default:
				a.judge(arg, fates)
			}
		}
	}
}

// unusedMarch warns of an OpenMP -march= whose GPU is not built.
func (a *adviser) unusedMarch(arg *options.Arg) {
	id, err := gpu.ParseID(arg.Value())
	if err == nil && !slices.ContainsFunc(a.Targets, func(t options.Target) bool { return t.ID == id }) {
		a.warn(diag.Overridden, arg, "%s names a GPU that is no target; %s", quoted(arg), a.describeTargets()).
			Notef("only the last -march= counts, and only without --offload-arch=; name every GPU that way, as in --offload-arch=%s", id)
	}
}

func (a *adviser) judge(arg *options.Arg, fates *fate.Table) {
	var losses []loss
	applies := false
	for _, t := range arg.Scope.Targets {
		f := fates.Of(arg, t)
		applies = applies || f.Outcome == fate.Applied
		if i := slices.IndexFunc(losses, func(l loss) bool { return l.By == f.By && l.Why == f.Why && (l.Misses == nil) == (f.Misses == nil) }); i >= 0 {
			losses[i].targets = append(losses[i].targets, t)
		} else {
			losses = append(losses, loss{f, []options.Target{t}})
		}
	}
	for _, l := range losses {
		switch {
		case l.Outcome == fate.Overridden:
			// A narrower rule may refine a wide one, and -UX -DX=2 redefines a macro.
			if refined := l.By.Scope != nil && (applies || arg.Is("-U")); !refined {
				a.overridden(arg, l)
			}
		case l.Misses != nil:
			a.missesCodeGeneration(arg, l)
		case l.Outcome == fate.Dropped && !applies && a.isLost(arg, l.Why):
			a.dropped(arg, l)
		}
	}
}

func (a *adviser) overridden(arg *options.Arg, l loss) {
	d := a.warn(diag.Overridden, arg, "%s loses to the later %s for %s", quoted(arg), quoted(l.By), names(l.targets))
	if l.By.Scope == arg.Scope {
		d.Notef("the last one wins; keep only one of them")
		return
	}
	winner := l.By
	if winner.Scope != nil {
		winner = winner.Scope.Flag
	}
	d.Notef("options count in order, scoped or not; write %s", term.Shell(slices.Concat(winner.Words, arg.Scope.Flag.Words)...))
}

func (a *adviser) missesCodeGeneration(arg *options.Arg, l loss) {
	t := l.targets[0]
	if a.tuningOf(t)[rendered(arg)] {
		return
	}
	d := a.warn(diag.Dropped, arg, "%s misses code generation for %s", quoted(arg), names(l.targets)).
		Notef("the compile stops at bitcode, and %s generates the code without this option", l.Misses.Tool())
	if slices.Contains(arg.Scope.Triples, t.Triple) {
		d.Notef("only an option outside any rule reaches it; write %s", term.Shell(arg.Words...))
		return
	}
	d.Notef("give it to every %s target: %s", t.Triple.Arch(), a.forTriple(t, arg))
	if t.Model == options.HIP && a.NewDriver {
		d.Notef("or keep it to %s with --no-offload-new-driver", names(l.targets))
	}
}

// tuningOf returns the -O and -mllvm options that hold for the whole of a
// target's triple, and so reach code generation anyway.
func (a *adviser) tuningOf(t options.Target) map[string]bool {
	if known, ok := a.tuning[t.Triple]; ok {
		return known
	}
	args, tuning := a.ArgsFor(t.WholeTriple()), map[string]bool{}
	level := args.LastIn(options.Optimization)
	for _, arg := range args {
		if arg == level || arg.Is("-mllvm") {
			tuning[rendered(arg)] = true
		}
	}
	a.tuning[t.Triple] = tuning
	return tuning
}

func rendered(arg *options.Arg) string { return strings.Join(arg.Render(), " ") }

// forTriple spells an option for the whole of a target's triple.
func (a *adviser) forTriple(t options.Target, arg *options.Arg) string {
	switch {
	case !a.Release.Has(release.WrapperForwardsPerTriple):
		return term.Shell(arg.Words...)
	case len(arg.Words) > 1:
		return term.Shell("--Xoffload=" + t.Triple.Arch() + " " + term.Shell(arg.Words...))
	}
	return term.Shell("-Xarch_"+t.Triple.Arch(), arg.Words[0])
}

// isLost tells an option that goes missing from one that is rightly idle.
func (a *adviser) isLost(arg *options.Arg, why fate.Reason) bool {
	switch why {
	case fate.NoJob:
		return false
	case fate.NoWord:
		// A link has no use for compile flags, and a switch may restate a default.
		isSwitch := strings.HasPrefix(arg.Name, "-f") || strings.HasPrefix(arg.Name, "--") || arg.In(options.Machine) && !arg.In(options.X86Feature)
		return a.built[arg.Scope.Targets[0]] != nil && a.compiles && !isSwitch
	}
	return true
}

func (a *adviser) dropped(arg *options.Arg, l loss) {
	t := l.targets[0]
	d := a.warn(diag.Dropped, arg, "%s reaches no job for %s", quoted(arg), names(l.targets))
	switch {
	case arg.IsInput():
		d.Notef("a rule carries an option, and '%s' is none; write it outside the rule", arg)
	case !arg.Known():
		d.Notef("Clang %d does not know '%s', and inside %s says nothing; correct it, or leave it out", a.Release.Number, arg, arg.Scope.Flag.Words[0])
	case l.Why == fate.Ignored && arg.In(options.Optimization):
		d.Notef("%s; write %s --optimize=%s", l.Why, arg.Scope.Flag.Words[0], arg.Value())
	case l.Why == fate.Ignored:
		d.Notef("%s; write it outside the rule", l.Why)
	case l.Why == fate.NoLink && t.Device && !slices.Contains(arg.Scope.Triples, t.Triple):
		d.Notef("Clang cannot confine a linker option to one arch; give it to every device link: %s", forDeviceLinks(arg))
	case l.Why == fate.NoLink:
		d.Notef("%s; give it to the command that links", l.Why)
	default:
		d.Notef("%s; leave it out", l.Why)
	}
}

func forDeviceLinks(arg *options.Arg) string {
	var words []string
	for _, word := range arg.RenderAsInput() {
		words = append(words, "-Xoffload-linker", word)
	}
	return term.Shell(words...)
}

package clang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	clangopt "github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/advice"
)

// HandsOn knows the options that Clang's driver leaves to its tools.
func (c Compiler) HandsOn(a *options.Arg) (setting string, always bool) {
	switch {
	case a.In(class.Optimization):
		return "-O", false // only the linker wrapper is handed several
	case a.Is("-mllvm"):
		name, _, _ := strings.Cut(a.Value(), "=")
		return "-mllvm " + strings.TrimLeft(name, "-"), true
	case a.In(class.Warning):
		return spell.Positive(strings.Join(a.Render(), "")), false
	}
	return c.Defaults.HandsOn(a)
}

// Remark adds what is particular to Clang to the effect of an option.
func (Compiler) Remark(p *planner.Plan, a *options.Arg, t options.Target, e *planner.Effect) {
	switch {
	case e.Outcome == planner.Applied:
		missCodeGeneration(p, a, t, e)
	case advice.NamesDevice(p.Command, a):
		*e = planner.Effect{Outcome: planner.NoEffect, Why: "it does not decide whether this target is built"}
	case a.Inert:
		*e = inert(p, a)
	case e.Why != planner.NoWord:
	case a.Scope == nil && a.In(class.Machine) && !slices.Contains(p.ArgsFor(t), a):
		*e = planner.Effect{Outcome: planner.Dropped, Why: "OpenMP keeps the host's -m options from devices"}
	case a.In(class.LinkerInput | class.Link):
		missLink(a, t, e)
	case a.Is("-m64", "--offload-host-device"):
		*e = planner.Effect{Outcome: planner.NoEffect, Repeats: true, Why: planner.IsDefault}
	case a.Is("-g0") || strings.HasPrefix(a.Name, "-fno-"):
		*e = planner.Effect{Outcome: planner.NoEffect, Why: "there is nothing here for it to turn off"}
	case a.Scope != nil && !isMissed(p, a, t):
		e.Fixes = nil
	}
}

// inert explains an option that Clang reads and then hides from every job.
func inert(p *planner.Plan, a *options.Arg) planner.Effect {
	e := planner.Effect{Outcome: planner.Dropped, Why: "Clang ignores it inside this rule", Fixes: []string{"write it outside the rule"}}
	switch {
	case a.Scope == nil && !a.Known():
		return planner.Effect{Outcome: planner.Dropped, Why: p.Release.Title() + " does not know it, so its effect is not modelled"}
	case a.Scope == nil || a.Scope.Flag.Inert:
		return planner.Effect{Outcome: planner.Dropped, Why: "after $ in a configuration file, Clang takes only what a link takes as input"}
	case a.Scope.IsPattern():
		return planner.Effect{Outcome: planner.NoEffect, Why: "it repeats the target's own processor"}
	case a.IsInput():
		e.Why = fmt.Sprintf("a rule carries an option, and '%s' is none", a)
	case !a.Known():
		e.Why = fmt.Sprintf("Clang %d does not know '%s', and inside %s says nothing", p.Release.Number, a, a.Scope.Flag.Words[0])
		e.Fixes[0] = "correct it, or leave it out"
	case a.In(class.Optimization):
		e.Fixes[0] = fmt.Sprintf("write %s --optimize=%s", a.Scope.Flag.Words[0], a.Value())
	}
	return e
}

func missLink(a *options.Arg, t options.Target, e *planner.Effect) {
	e.Why = "no link for this target takes it"
	switch {
	case a.Scope == nil:
	case t.Device && !slices.Contains(a.Scope.Triples, t.Triple):
		var words []string
		for _, word := range a.RenderAsInput() {
			words = append(words, "-Xoffload-linker", word)
		}
		e.Why, e.Fixes = "Clang cannot confine a linker option to one arch", []string{"give it to every device link: " + diag.Shell(words...)}
	default:
		e.Fixes = []string{"give it to the command that links"}
	}
}

// isMissed tells an option that goes missing from one that is rightly idle: a
// link has no use for compile flags, and a switch may restate a default.
func isMissed(p *planner.Plan, a *options.Arg, t options.Target) bool {
	isSwitch := strings.HasPrefix(a.Name, "-f") || strings.HasPrefix(a.Name, "--") || a.In(class.Machine) && !a.In(class.X86Feature)
	return !isSwitch && slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.Step == planner.Compile && planner.Serves(j, t) })
}

// missCodeGeneration finds an option that tunes code generation, but goes no
// further than a compile that stops at bitcode.
func missCodeGeneration(p *planner.Plan, a *options.Arg, t options.Target, e *planner.Effect) {
	if !t.Device || len(e.Uses) == 0 || !a.In(class.Optimization) && !a.Is("-mllvm") {
		return
	}
	last := e.Uses[len(e.Uses)-1].Job
	if last.LinksDevices || !last.Outputs[0].Type.IsIR() {
		return
	}
	later := p.Jobs[last.ID:]
	link := slices.IndexFunc(later, func(j *planner.Job) bool { return j.LinksDevices && (j.Target == t || j.Target.IsWholeTriple()) })
	if link < 0 || a.Scope != nil && holdsForTriple(p, a, t) {
		return
	}
	e.Outcome = planner.Partly
	e.Why = fmt.Sprintf("the compile stops at bitcode, and %s generates the code without this option", later[link].Tool())
	switch {
	case a.Scope == nil:
	case slices.Contains(a.Scope.Triples, t.Triple):
		e.Fixes = []string{"only an option outside any rule reaches it; write " + diag.Shell(a.Words...)}
	default:
		e.Fixes = []string{fmt.Sprintf("give it to every %s target: %s", t.Triple.Arch(), forTriple(p, a, t))}
		if t.Model == options.HIP && clangopt.Of(p.Command).NewDriver {
			e.Fixes = append(e.Fixes, fmt.Sprintf("or keep it to %s with --no-offload-new-driver", a.Scope.Pattern))
		}
	}
}

// holdsForTriple reports whether another option tells the link the same.
func holdsForTriple(p *planner.Plan, a *options.Arg, t options.Target) bool {
	args := p.ArgsFor(t.WholeTriple())
	level := args.LastIn(class.Optimization)
	return slices.ContainsFunc(args, func(b *options.Arg) bool {
		return b != a && b.Name == a.Name && (b == level || b.Is("-mllvm")) && slices.Equal(b.Values, a.Values)
	})
}

// forTriple spells an option for the whole of a target's triple.
func forTriple(p *planner.Plan, a *options.Arg, t options.Target) string {
	switch {
	case !p.Release.Has(release.WrapperForwardsPerTriple):
		return diag.Shell(a.Words...)
	case len(a.Words) > 1:
		return diag.Shell("--Xoffload=" + t.Triple.Arch() + " " + diag.Shell(a.Words...))
	}
	return diag.Shell("-Xarch_"+t.Triple.Arch(), a.Words[0])
}

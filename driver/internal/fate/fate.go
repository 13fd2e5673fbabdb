// Package fate works out what became of each option for each target. The
// explain view shows the answers, and offdrv's warnings act on the bad ones.
package fate

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// An Outcome is what became of an option for one target.
type Outcome uint8

// The outcomes.
const (
	Elsewhere  Outcome = iota // it is not for this target
	Applied                   // it became words, or works by leaving words out
	Overridden                // a later option undoes it
	Dropped                   // it is for this target, yet does nothing there
)

// A Reason says why an option was dropped, as a clause.
type Reason string

// The reasons.
const (
	NoJob       Reason = "no job is planned for this target"
	Ignored     Reason = "Clang ignores it inside this rule"
	HostMachine Reason = "OpenMP keeps the host's -m options from devices"
	NoLink      Reason = "no link for this target takes it"
	// NoWord is the only reason that may be harmless: the option can restate a
	// default, or steer the plan as -c does.
	NoWord Reason = "it adds no word to this target's jobs"
)

// A Fate is what became of one option for one target.
type Fate struct {
	Outcome Outcome
	Uses    []Use        // the words that it became, in job order; an overridden -D has some too
	By      *options.Arg // if Overridden, the option that wins
	Why     Reason       // if Dropped
	// Misses is set on an applied option that tunes code generation, but does not
	// reach the later job that generates the target's code from bitcode.
	Misses *planner.Job
}

// A Use is the words that an option became in one job.
type Use struct {
	Job   *planner.Job
	Words []string
}

// A Table answers for one plan. It is not safe for concurrent use.
type Table struct {
	plan *planner.Plan
	// Each is gathered when first needed. Most questions are about the few
	// options inside rules.
	scopedUses, globalUses map[*options.Arg][]Use
	targets                map[options.Target]*targetFacts
}

type targetFacts struct {
	hasJob    bool
	generator *planner.Job       // the job that generates code from its bitcode, or nil
	contests  map[string]contest // by the thing that its options set
}

// A contest is between the options that set one thing.
type contest struct {
	winner  *options.Arg
	entries int
}

// New returns the table of a plan.
func New(p *planner.Plan) *Table {
	return &Table{plan: p, targets: map[options.Target]*targetFacts{}}
}

// uses returns the words that an option became, in every job.
func (t *Table) uses(a *options.Arg) []Use {
	gathered := &t.globalUses
	if a.Scope != nil {
		gathered = &t.scopedUses
	}
	if *gathered == nil {
		*gathered = gatherUses(t.plan, a.Scope != nil)
	}
	return (*gathered)[a]
}

func gatherUses(p *planner.Plan, scoped bool) map[*options.Arg][]Use {
	all := map[*options.Arg][]Use{}
	for _, j := range p.Jobs {
		for word := range j.Words() {
			for _, a := range word.From {
				if scoped != (a.Scope != nil) {
					continue
				}
				uses := all[a]
				if len(uses) == 0 || uses[len(uses)-1].Job != j {
					uses = append(uses, Use{Job: j})
					all[a] = uses
				}
				last := &uses[len(uses)-1]
				last.Words = append(last.Words, word.Text)
			}
		}
	}
	return all
}

// Of returns the fate of an option for the plan's Host or one of its Targets.
// The option is a global one or one inside a rule, not the rule's own flag.
func (t *Table) Of(a *options.Arg, target options.Target) Fate {
	if a.Scope != nil && !a.Scope.Reaches(target) {
		return Fate{}
	}
	facts := t.factsOf(target)
	rivals := facts.contests[settingOf(a)]
	switch {
	case !facts.hasJob:
		return Fate{Outcome: Dropped, Why: NoJob}
	case a.Inert && a.Scope.IsPattern():
		return Fate{Outcome: Applied} // it repeats the target's own processor
	case a.Inert:
		return Fate{Outcome: Dropped, Why: Ignored}
	case !sees(t.plan.ArgsFor(target), a):
		return Fate{Outcome: Dropped, Why: HostMachine}
	}
	uses := t.usesFor(a, target)
	if last := rivals.winner; last != nil && last != a {
		switch {
		case slices.Equal(last.Render(), a.Render()):
			return t.Of(last, target)
		case len(uses) == 0 || lastWordWins(a) || turnsOff(last) != turnsOff(a):
			return Fate{Outcome: Overridden, Uses: uses, By: last}
		}
	}
	switch {
	case len(uses) > 0:
		return Fate{Outcome: Applied, Uses: uses, Misses: facts.missedBy(a, uses)}
	case rivals.entries > 1 || turnsOff(a):
		return Fate{Outcome: Applied}
	case a.In(options.LinkerInput | options.Link):
		return Fate{Outcome: Dropped, Why: NoLink}
	}
	return Fate{Outcome: Dropped, Why: NoWord}
}

func sees(args options.Args, a *options.Arg) bool {
	_, found := slices.BinarySearchFunc(args, a.Index, func(b *options.Arg, index int) int { return b.Index - index })
	return found
}

func (t *Table) factsOf(target options.Target) *targetFacts {
	if facts := t.targets[target]; facts != nil {
		return facts
	}
	facts := &targetFacts{contests: map[string]contest{}}
	t.targets[target] = facts
	for _, a := range t.plan.ArgsFor(target) {
		if setting := settingOf(a); setting != "" {
			facts.contests[setting] = contest{a, facts.contests[setting].entries + 1}
		}
	}
	stopsAtIR := false
	for _, j := range t.plan.Jobs {
		own := serves(j, target)
		facts.hasJob = facts.hasJob || own || target.Device && isWrapper(j)
		switch {
		case own && (j.Step == planner.Compile || j.Step == planner.Generate):
			stopsAtIR = j.Outputs[0].Type.IsIR()
		case stopsAtIR && facts.generator == nil && target.Device && (own && j.Step == planner.Link || isWrapper(j)):
			facts.generator = j
		}
	}
	return facts
}

func (f *targetFacts) missedBy(a *options.Arg, uses []Use) *planner.Job {
	tunesCode := a.In(options.Optimization) || a.Is("-mllvm")
	if !tunesCode || slices.ContainsFunc(uses, func(u Use) bool { return u.Job == f.generator }) {
		return nil
	}
	return f.generator
}

// usesFor returns the words of an option that act on a target. The linker
// wrapper is a host job, but some of its words are for the device links in it.
func (t *Table) usesFor(a *options.Arg, target options.Target) []Use {
	var uses []Use
	for _, u := range t.uses(a) {
		switch {
		case isWrapper(u.Job) && a.Scope == nil && !u.Job.Target.Device:
			u.Words = slices.DeleteFunc(slices.Clone(u.Words), func(word string) bool { return !t.wrapperWordIsFor(a, word, target) })
		case isWrapper(u.Job):
			u.Words = slices.DeleteFunc(slices.Clone(u.Words), func(word string) bool { return t.namesOtherTriple(word, target) })
			if !target.Device && u.Job.Target.Device {
				continue
			}
		case !serves(u.Job, target):
			continue
		}
		if len(u.Words) > 0 {
			uses = append(uses, u)
		}
	}
	return uses
}

func (t *Table) wrapperWordIsFor(a *options.Arg, word string, target options.Target) bool {
	forDevice := a.Is("-mllvm") || spell.HasPrefix(word, deviceWords[:]...)
	return forDevice == target.Device && !t.namesOtherTriple(word, target)
}

// deviceWords start the linker wrapper's options for its device links.
var deviceWords = [...]string{"--device-", "--opt-level=", "--ptxas-arg=", "--offload-opt=", "--cuda-path=", "--embed-bitcode"}

// namesOtherTriple reports whether a word such as --device-linker=TRIPLE=-s is for another target.
func (t *Table) namesOtherTriple(word string, target options.Target) bool {
	_, value, _ := strings.Cut(word, "=")
	name, _, _ := strings.Cut(value, "=")
	triple := options.Triple(name)
	return strings.HasPrefix(word, "--device-") && triple.IsGPU() && triple.Normal() != target.Triple.Normal()
}

func isWrapper(j *planner.Job) bool { return j.Tool() == label.Wrapper }

// serves reports whether a job works for a target, alone or with the rest of its triple.
func serves(j *planner.Job, target options.Target) bool {
	return j.Target == target || j.Target == target.WholeTriple() || !j.Target.Device && !target.Device
}

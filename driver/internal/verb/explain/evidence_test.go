package explain_test

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A cell is one option's effect on one target, with the plans that can prove its reason.
type cell struct {
	planner.Effect
	arg           *options.Arg
	target        options.Target
	with, without *compilers.Result
}

// evidence gives, for the start of each reason, what must hold in the plan where
// that reason is given. A reason that has no row fails the test.
var evidence = [...]struct {
	starts string
	holds  func(cell) bool
}{
	{"it adds no word", cell.hasNoWord},
	{"no job of this command uses it", cell.hasNoWord},
	{"no job is planned", func(c cell) bool { return len(c.jobs()) == 0 }},
	{"its effect is not modelled", func(c cell) bool { return c.isWarnedOf(diag.Unmodelled) }},
	{"it asks for what holds by default", func(c cell) bool { return c.Repeats && c.By == nil }},
	{"it repeats what", func(c cell) bool { return c.namesOther() && c.By.Index < c.arg.Index }},
	{"the later ", func(c cell) bool { return c.namesOther() && c.By.Index > c.arg.Index }},
	{"it gives way to", func(c cell) bool {
		return slices.ContainsFunc(c.with.Args, func(a *options.Arg) bool { return a != c.arg && strings.Contains(c.Why, a.Quoted()) })
	}},
	{"it repeats the target's own processor", func(c cell) bool { return strings.HasPrefix(c.target.Name(), c.arg.Value()) }},
	{"it decides which other targets", func(c cell) bool { return !slices.Equal(c.with.Targets, c.without.Targets) }},
	{"it does not decide whether this target", func(c cell) bool { return slices.Contains(c.without.Sides(), c.target) }},
	{"there is nothing here for it to turn off", func(c cell) bool { return c.isOption("-fno-", "-mno-", "-g0", "-gno-", "--no-", "-no") }},
	{"no link for this target takes it", func(c cell) bool { return !c.reaches(planner.Link) }},
	{"only the host is linked with it", func(c cell) bool { return c.target.Device && c.hasNoWord() }},
	{"the devices take it from the objects", func(c cell) bool { return c.target.Device && !c.with.HasSource() }},
	{"lto1 is not handed it", func(c cell) bool { return c.target.Device && !c.reaches(planner.Generate) }},
	{"the compile stops at bitcode", func(c cell) bool { return c.reaches(planner.Compile) && !c.reaches(planner.Link) }},
	{"it reaches only the preprocessor", func(c cell) bool { return c.reaches(planner.Preprocess) && !c.reaches(planner.Assemble) }},
	{"this target's code is always position-independent", func(c cell) bool { return c.target.Triple.IsGPU() && c.isOption("-fpi", "-fPI", "-fno-pi", "-fno-PI") }},
	{"OpenMP keeps the host's -m options", func(c cell) bool { return c.target.Model == options.OpenMP && c.isOption("-m") }},
	{"Clang ignores it for this target", func(c cell) bool { return c.isWarnedOf(diag.Ignored) }},
	{"Clang ignores it inside this rule", cell.isLostInRule},
	{"Clang cannot confine", cell.isLostInRule},
	{"Clang 2", func(c cell) bool { return !c.arg.Known() && c.isLostInRule() }}, // Clang 23 does not know ...
	{"64 bits is the default", func(c cell) bool { return c.isOption("-m64") }},
	{"it only lets nvcc run the same jobs", func(c cell) bool { return c.isOption("-t") }},
	{"it only silences a warning", func(c cell) bool { return c.isOption("-Wno-") }},
	{"nvcc writes the dependency file itself", func(c cell) bool { return c.isOption("-M") }},
}

// hasTrueReason holds a cell's reason against the plan.
func (c cell) hasTrueReason() bool {
	if c.Why == "" {
		return c.Outcome != planner.Overridden || c.By != nil && c.By != c.arg && slices.Contains(c.with.Args, c.By)
	}
	for _, row := range &evidence {
		if strings.HasPrefix(c.Why, row.starts) {
			return row.holds(c)
		}
	}
	return false
}

// jobs returns those that work for the target alone.
func (c cell) jobs() []*planner.Job {
	return slices.DeleteFunc(slices.Clone(c.with.Jobs), func(j *planner.Job) bool {
		return j.Target != c.target && (j.Target.Device || c.target.Device)
	})
}

func (c cell) isIn(j *planner.Job) bool {
	return slices.ContainsFunc(slices.Collect(j.Words()), func(w planner.Word) bool { return slices.Contains(w.From, c.arg) })
}

// hasNoWord leaves out a host job that links the devices, since it holds their words too.
func (c cell) hasNoWord() bool {
	return !slices.ContainsFunc(c.jobs(), func(j *planner.Job) bool { return c.isIn(j) && (j.Target.Device || !j.LinksDevices) })
}

func (c cell) reaches(step planner.Step) bool {
	return slices.ContainsFunc(c.jobs(), func(j *planner.Job) bool { return j.Step == step && c.isIn(j) && (j.Target.Device || !j.LinksDevices) })
}

func (c cell) isLostInRule() bool { return c.arg.Scope != nil && c.hasNoWord() }

func (c cell) isOption(starts ...string) bool { return spell.HasPrefix(c.arg.Words[0], starts...) }

func (c cell) namesOther() bool {
	return c.By != nil && c.By != c.arg && strings.Contains(c.Why, c.By.Quoted())
}

func (c cell) isWarnedOf(code diag.Code) bool {
	return slices.ContainsFunc(c.with.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == code })
}

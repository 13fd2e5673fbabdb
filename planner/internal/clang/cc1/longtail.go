package cc1

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A tail applies the probed table to the arguments that no rule has taken.
type tail struct {
	*builder
	setting probed.Setting
	field   *probed.Field
	after   planner.Words // the end of the line, which new words go before
}

// longTail ends the rules of a -cc1 job.
func longTail(b *builder) {
	if isHIP(b) {
		b.Has("-fuse-ld=") // probing knows no linker's name, and the compiler needs none
	}
	applyProbed(b, probed.Setting{Target: b.Target, Input: b.in, OpenMP: fact.UsesOpenMP(b.Args)})
}

// assemblerLongTail ends the rules of a -cc1as job.
func assemblerLongTail(b *builder) { applyProbed(b, probed.Setting{Target: b.Target, Assembler: true}) }

func applyProbed(b *builder, setting probed.Setting) {
	args, rest := b.Args, b.Untaken()
	if more := withheld(b); more != nil {
		args, rest = slices.Concat(args, more), append(rest, more...)
	}
	t := tail{builder: b, setting: setting, field: probed.NewField(args, rest)}
	// What the user hands straight to the compiler overrides what the driver adds.
	if i := slices.IndexFunc(b.words, func(w planner.Word) bool { return len(w.From) > 0 && w.From[0].Is("-Xclang", "-mllvm") }); i >= 0 {
		b.words, t.after = b.words[:i], slices.Clone(b.words[i:])
	}
	for _, a := range rest {
		if !a.In(probed.LeftToRules) || a.In(class.X86Feature) && isX86(b) || a.In(class.PPCFeature) && isPPC(b) {
			t.apply(a)
		}
	}
	b.words = append(b.words, t.after...)
}

// withheld returns the host's -m options that no rule has used and that an
// OpenMP device is not given. Some show in its job all the same, as it describes the host.
func withheld(b *builder) (more options.Args) {
	if !b.DeviceOf(options.OpenMP) || !b.Target.Triple.IsGPU() {
		return nil
	}
	for _, a := range b.Globals {
		if a.In(class.Machine) && !b.Used(a) && b.Noticed(a) == job.Understood && !a.Is("-mcode-object-version=") {
			more = append(more, a)
		}
	}
	return more
}

func (t *tail) apply(a *options.Arg) {
	// A list of targets has done all its work in choosing them.
	if t.Noticed(a) >= job.Settled || a.Is("--offload-arch=", "--no-offload-arch=") {
		return
	}
	if a.Scope != nil && spell.HasPrefix(a.Name, "-fxray-", "-fno-xray-") && !t.Trait(trait.XarchReachesXRay) {
		t.LeaveRuleUnread(a)
		return
	}
	if !a.Known() {
		t.add(a, a.Words...)
		t.Use(a)
		return
	}
	effect := t.setting.Effect(a, t.Release)
	if t.Used(a) && !effect.Edits() {
		return // as for -o and -x: whatever stands beside it, there is nothing to add or to report
	}
	relation := probed.Independent
	if !slices.ContainsFunc(effect.Messages, saysIgnored) { // the pairs may come from a later release, which heeds it
		relation = t.field.Relation(a)
	}
	switch {
	case relation == probed.Loses:
		t.Override(a, cmp.Or(t.Peek(a.Name), a))
		t.Notice(a, job.Understood)
		return
	case effect.Use == probed.Unknown || relation == probed.Clashes:
		if !t.Used(a) {
			t.add(a, a.Words...)
			t.Unmodelled(a)
			t.Notice(a, job.Unexplained)
		}
		return
	case effect.Elsewhere:
		t.Notice(a, job.ForTools)
	case effect.Use == probed.Used || relation == probed.IsUsed:
		t.Notice(a, job.Understood)
	}
	t.edit(effect, probed.Occurrence{Arg: a, Target: t.Target})
}

func saysIgnored(m probed.Message) bool { return m.Group == "ignored-optimization-argument" }

func (t *tail) edit(effect *probed.Effect, fill probed.Occurrence) {
	fill.Report(effect, t.Query)
	for _, unit := range effect.Remove {
		words := fill.Words(unit)
		if i := find(t.words, words...); i >= 0 {
			t.words = slices.Delete(t.words, i, i+len(words))
		} else if i := find(t.after, words...); i >= 0 {
			t.after = slices.Delete(t.after, i, i+len(words))
		}
	}
	for _, unit := range effect.Add {
		var added planner.Words
		added.Add(fill.Arg, fill.Words(unit.Words)...)
		at := len(t.words)
		if unit.Before != "" {
			if i := find(t.words, unit.Before); i >= 0 {
				at = i
			}
		}
		t.words = slices.Insert(t.words, at, added...)
	}
}

// find returns where a line first holds a run of words, or -1.
func find(line planner.Words, run ...string) int {
	for i := range len(line) - len(run) + 1 {
		if slices.EqualFunc(line[i:i+len(run)], run, func(w planner.Word, text string) bool { return w.Text == text }) {
			return i
		}
	}
	return -1
}

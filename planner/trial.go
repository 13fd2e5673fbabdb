package planner

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// maxTrialWords bounds the work of all trials, which would grow as the options
// times the plan. Past it, an option is judged by the record alone.
const maxTrialWords = 10_000_000

// A trial is how each target fares in the plan without one option.
type trial map[options.Target]difference

// A difference is what taking an option away does to one target.
type difference struct {
	changed      bool
	besideOthers bool         // the target stays, and others come or go
	standIn      *options.Arg // the option that then gives the same words
	freed        options.Args // the options that become words only then
}

// try plans the command without an option. It returns nil once trials have used up their work.
func (c *Account) try(a *options.Arg) trial {
	if done, ok := c.trials[a]; ok || c.work > maxTrialWords {
		return done
	}
	other, result := c.planWithout(a), trial{}
	// Either plan may be too large to compare: taking an option away can add every device's jobs.
	if size := countWords(c.plan) + countWords(other); size > maxTrialWords {
		c.work += size
		return nil
	}
	for _, t := range c.plan.Sides() {
		result[t] = c.compare(a, t, other)
	}
	c.trials[a] = result
	return result
}

func countWords(p *Plan) (n int) {
	for _, j := range p.Jobs {
		for _, run := range j.line.Runs {
			n += len(run)
		}
	}
	return n
}

// planWithout returns a plan with no jobs if the command is then refused.
func (c *Account) planWithout(a *options.Arg) *Plan {
	const costOfArg = 20 // in words
	c.work += costOfArg * len(c.plan.Args)
	if command := c.plan.Without(a); command != nil {
		b := NewBuilder(c.plan.Compiler, command, new(diag.Log))
		if b.Compiler.Plan(b); !b.Log.Failed() {
			return b.Plan
		}
	}
	return &Plan{Command: new(options.Command)}
}

func (c *Account) compare(gone *options.Arg, t options.Target, other *Plan) (d difference) {
	// Shared jobs change with the list of targets, but not for a target that stays.
	d.besideOthers = len(other.Jobs) > 0 && !slices.Equal(other.Targets, c.plan.Targets) && (!t.Device || slices.Contains(other.Targets, t))
	// Nor does a host link matter to a device whose images are the same with and without it.
	steers := len(other.Jobs) != len(c.plan.Jobs)
	sparesHost := steers && slices.Contains(other.Targets, t) && slices.Equal(other.Images, c.plan.Images)
	collect := func(p *Plan) (words []*Word) {
		for j, word := range wordsFor(p, t) {
			if !t.Device || j.Target == t || !d.besideOthers && (j.Target.Device || !sparesHost) {
				words = append(words, word)
			}
		}
		return words
	}
	before, after := collect(c.plan), collect(other)
	c.work += len(before) + len(after)
	d.changed = !slices.EqualFunc(before, after, func(a, b *Word) bool { return a.Text == b.Text })
	if steers {
		return d // to steer the plan is not to override what the missing jobs would take
	}
	for i, word := range after {
		for _, from := range word.From {
			from = c.original(from, gone, other)
			if !d.changed && slices.Contains(before[i].From, gone) {
				d.standIn = from
			}
			if !c.shareOf(t).isUsed(from) && !slices.Contains(d.freed, from) {
				d.freed = append(d.freed, from)
			}
		}
	}
	return d
}

// original returns the argument that a trial's is a copy of. Those that are
// missing from the trial end with the one that was taken away.
func (c *Account) original(copied, gone *options.Arg, other *Plan) *options.Arg {
	missing := len(c.plan.Args) - len(other.Args)
	if copied.Index > gone.Index-missing {
		return c.plan.Args[copied.Index+missing]
	}
	return c.plan.Args[copied.Index]
}

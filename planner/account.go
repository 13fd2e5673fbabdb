package planner

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// The reasons that hold for every compiler.
const (
	IsDefault   = "it asks for what holds by default"
	NoJob       = "no job is planned for this target"
	NotModelled = "its effect is not modelled, so the real jobs may differ"
	NoWord      = "it adds no word to this target's jobs"
)

// An Account says what became of each option of a plan. It is not safe for concurrent use.
//
// The planner's record says where an option went and why. It cannot know that the
// option mattered, since a default or another option may give the same words. So
// the account also has the command planned without the option.
type Account struct {
	plan   *Plan
	shares map[options.Target]*share
	trials map[*options.Arg]trial
	files  map[string]options.Args // see heldBy
	work   int                     // the words that trials have gone through
	brief  bool                    // see Brief
}

// AccountOf returns the account of a plan that was not refused.
func AccountOf(p *Plan) *Account {
	return &Account{plan: p, shares: map[options.Target]*share{}, trials: map[*options.Arg]trial{}}
}

// Brief returns an account whose effects may leave out the Uses that only repeat those
// of an earlier input. Listing those takes time that grows as the options times the inputs.
func (c *Account) Brief() *Account {
	brief := AccountOf(c.plan)
	brief.brief = true
	return brief
}

// Of returns the effect of an option on the plan's Host or one of its Targets.
// The option is a global one or one inside a rule, not the rule's own flag.
func (c *Account) Of(a *options.Arg, t options.Target) Effect {
	if _, always := c.plan.Compiler.HandsOn(a); always {
		return c.Recorded(a, t)
	}
	if held := c.heldBy(a); held != nil {
		if slices.ContainsFunc(held, func(b *options.Arg) bool { return c.Of(b, t).Acts() }) {
			return Effect{Outcome: Applied}
		}
		return Effect{Outcome: NoEffect, Why: "no option in the file acts on this target"}
	}
	tried := c.try(a)
	if tried == nil {
		return c.Recorded(a, t)
	}
	return c.effect(a, t, tried[t], true)
}

// Tries reports whether [Account.Of] can tell that an option matters. In a very large
// plan it cannot afford to plan again without the option, and goes by the record alone.
func (c *Account) Tries(a *options.Arg) bool {
	_, always := c.plan.Compiler.HandsOn(a)
	return always || c.heldBy(a) != nil || c.try(a) != nil
}

// heldBy returns the options in the argument file that an option on the command line names, if it names one.
func (c *Account) heldBy(a *options.Arg) options.Args {
	if c.files == nil {
		c.files = map[string]options.Args{}
		for _, b := range c.plan.Args {
			if b.At.File != "" && b.Carries == nil {
				c.files[filepath.Base(b.At.File)] = append(c.files[filepath.Base(b.At.File)], b)
			}
		}
	}
	if a.At.File != "" {
		return nil
	}
	return c.files[filepath.Base(a.Value())]
}

// Recorded is like [Account.Of] and much cheaper, but takes an option to act if and only if it has words.
func (c *Account) Recorded(a *options.Arg, t options.Target) Effect {
	return c.effect(a, t, difference{changed: c.shareOf(t).isUsed(a)}, false)
}

func (c *Account) effect(a *options.Arg, t options.Target, d difference, tried bool) Effect {
	s := c.shareOf(t)
	uses, noted := s.usesOf(a), c.plan.record.noted(a, t)
	var e Effect
	switch winner := s.keptByTool(a); {
	case winner != nil && (len(uses) > 0 || !d.changed && noted.Outcome == ""):
		e = Effect{Outcome: Overridden, By: winner}
	case d.changed && noted.Outcome == Partly:
		e = noted
	case d.changed && noted.Outcome == Overridden && negates(noted.By, a):
		e = Effect{Outcome: Partly, By: noted.By, Why: "the later " + noted.By.Quoted() + " undoes the rest of it"}
	case d.changed && noted.Why == NotModelled:
		e = Effect{Outcome: Applied, Why: NotModelled}
	case d.changed:
		e.Outcome = Applied
	case a.Scope != nil && !a.Scope.Reaches(t), a.Scope == nil && !s.hasWords():
		return Effect{Outcome: Elsewhere}
	case !s.hasWords():
		return Effect{Outcome: Dropped, Why: NoJob}
	default:
		uses, e = nil, c.whyIdle(a, t, noted, d, tried)
	}
	e.Uses = uses
	c.plan.Compiler.Remark(c.plan, a, t, &e)
	return e
}

// whyIdle finds the cause of an option that changes nothing for a target.
func (c *Account) whyIdle(a *options.Arg, t options.Target, noted Effect, d difference, tried bool) Effect {
	s := c.shareOf(t)
	last, twin := s.sameSwitch(a)
	switch {
	case noted.Outcome == Dropped:
		return noted
	case d.besideOthers:
		return Effect{Outcome: NoEffect, Why: "it decides which other targets are built"}
	case noted.Outcome == Overridden && !saysTheSame(a, noted.By) && !s.isUsed(a), noted.Why != "" && noted.Why != IsDefault:
		return noted
	case last != nil && negates(last, a):
		return Effect{Outcome: Overridden, By: last}
	case d.standIn != nil:
		return repeats(a, d.standIn)
	case noted.By != nil && !s.isUsed(a):
		return repeats(a, noted.By)
	case twin != nil:
		return repeats(a, twin)
	case s.isUsed(a) || noted.Why == IsDefault:
		return Effect{Outcome: NoEffect, Repeats: true, Why: IsDefault}
	}
	if tried {
		if e := c.findMask(a, t); e.Outcome != "" {
			return e
		}
	}
	if a.Scope != nil {
		return Effect{Outcome: Dropped, Why: NoWord, Fixes: []string{"leave it out"}}
	}
	return Effect{Outcome: NoEffect, Why: NoWord}
}

// findMask looks for a later option without which a would become words.
func (c *Account) findMask(a *options.Arg, t options.Target) Effect {
	for _, b := range slices.Backward(c.plan.Args[a.Index+1:]) {
		if _, always := c.plan.Compiler.HandsOn(b); always || b.IsInput() || b.Carries != nil {
			continue
		}
		if d := c.try(b)[t]; !slices.Contains(d.freed, a) {
			continue
		} else if d.changed {
			return Effect{Outcome: Overridden, By: b}
		}
		return repeats(a, b)
	}
	return Effect{}
}

func repeats(a, other *options.Arg) Effect {
	if other.Index < a.Index {
		return Effect{Outcome: NoEffect, Repeats: true, By: other, Why: "it repeats what " + other.Quoted() + " has set"}
	}
	return Effect{Outcome: NoEffect, Repeats: true, By: other, Why: "the later " + other.Quoted() + " sets the same"}
}

func saysTheSame(a, b *options.Arg) bool { return a.Name == b.Name && slices.Equal(a.Values, b.Values) }

func negates(a, b *options.Arg) bool { return a.Name != b.Name && switchOf(a) == switchOf(b) }

// switchOf is equal for an option, its repeats and its negation.
func switchOf(a *options.Arg) string { return spell.Positive(a.Name) + strings.Join(a.Values, ",") }

package advice

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A loss is one way in which an option fails, with the targets that it fails for.
type loss struct {
	planner.Effect
	targets []options.Target
}

// maxReplanWork limits how many arguments are planned again in total, so that a
// long line stays fast. Past it, an option is judged by the record alone.
const maxReplanWork = 100_000

// lostOptions warns of scoped options that are overridden or dropped.
func (a *adviser) lostOptions() {
	if len(a.Scopes) == 0 {
		return
	}
	account, trials := planner.AccountOf(a.Plan).Brief(), maxReplanWork/len(a.Args)
	for _, s := range a.Scopes {
		for _, arg := range s.Args {
			if a.hasSaidEnough() {
				return
			}
			// Only what the record makes suspect is worth planning again.
			losses := lossesOf(arg, account.Recorded)
			if len(losses) > 0 && trials > 0 {
				losses, trials = lossesOf(arg, account.Of), trials-1
			}
			for _, l := range losses {
				a.warnOfLoss(arg, l)
			}
		}
	}
}

// lossesOf returns the ways in which an option fails that deserve a warning.
func lossesOf(arg *options.Arg, effectOf func(*options.Arg, options.Target) planner.Effect) []loss {
	var losses []loss
	acts := false
	for _, t := range arg.Scope.Targets {
		e := effectOf(arg, t)
		if acts = acts || e.Acts() && !isUndone(e); !isUndone(e) && e.Fixes == nil {
			continue
		}
		if i := slices.IndexFunc(losses, func(l loss) bool { return l.By == e.By && l.Why == e.Why }); i >= 0 {
			losses[i].targets = append(losses[i].targets, t)
		} else {
			losses = append(losses, loss{e, []options.Target{t}})
		}
	}
	return slices.DeleteFunc(losses, func(l loss) bool {
		// A narrower rule may refine a wide one, and -UX -DX=2 redefines a macro.
		return isUndone(l.Effect) && l.By.Scope != nil && (acts || arg.Is("-U")) || l.Outcome == planner.Dropped && acts
	})
}

// isUndone reports whether another option overrides this one, or all but a remnant of it.
func isUndone(e planner.Effect) bool { return e.By != nil && e.Outcome != planner.NoEffect }

func (a *adviser) warnOfLoss(arg *options.Arg, l loss) {
	switch {
	case isUndone(l.Effect):
		a.overridden(arg, l)
	case l.Outcome == planner.Partly:
		d := a.warn(diag.Dropped, arg, "%s misses code generation for %s", quoted(arg), spell.Join(l.targets)).Notef("%s", l.Why)
		for _, fix := range l.Fixes {
			d.Notef("%s", fix)
		}
	default:
		a.warn(diag.Dropped, arg, "%s reaches no job for %s", quoted(arg), spell.Join(l.targets)).Notef("%s; %s", l.Why, strings.Join(l.Fixes, "; "))
	}
}

func (a *adviser) overridden(arg *options.Arg, l loss) {
	d := a.warn(diag.Overridden, arg, "%s loses to the later %s for %s", quoted(arg), quoted(l.By), spell.Join(l.targets))
	if l.Fixes != nil {
		d.Notef("%s", strings.Join(l.Fixes, "; "))
		return
	}
	if l.By.Scope == arg.Scope {
		d.Notef("the last one wins; keep only one of them")
		return
	}
	winner := l.By
	if winner.Scope != nil {
		winner = winner.Scope.Flag
	}
	reordered := slices.Concat(winner.Words, arg.Scope.Flag.Words)
	d.Notef("options count in order, scoped or not; write %s", diag.Shell(reordered...))
	d.Offer(diag.Fix{Remove: arg.Scope.Flag.Words, Add: arg.Scope.Flag.Words, Last: true})
}

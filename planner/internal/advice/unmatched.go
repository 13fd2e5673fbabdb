package advice

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

func (a *adviser) unmatchedRemovals() {
	for _, c := range a.Choices {
		// Starting afresh with "all" is right even if there was nothing before.
		if !c.Remove || len(c.Targets) > 0 || c.Written == "all" || a.hasSaidEnough() {
			continue
		}
		d := a.warn(diag.Unmatched, c.Arg, "%s removes nothing: no target before it is %s", c.Arg.Quoted(), c.Written)
		if len(c.Arg.Values) == 1 {
			d.Offer(c.Arg.Replacement())
		}
		near, _ := cmdline.Matching(c.Written, a.Targets)
		switch {
		case len(near) == 0:
			d.Notef("%s; correct the name, or leave the flag out", a.describeTargets())
		case a.addedAfter(c.Arg, near[0]):
			d.Notef("targets are added and removed from left to right; move it after the flag that adds %s", near[0])
		case a.isDefault(near[0]):
			d.Notef("%s is the default, which only another target replaces; add --offload-arch=ID", near[0])
		default:
			d.Notef("it removes exact IDs; write --no-offload-arch=%s", strings.ReplaceAll(spell.Join(near), " ", ""))
		}
	}
}

func (a *adviser) addedAfter(removal *options.Arg, t options.Target) bool {
	return slices.ContainsFunc(a.Choices, func(c options.Choice) bool {
		return !c.Remove && c.Arg != nil && c.Arg.Index > removal.Index && slices.Contains(c.Targets, t)
	})
}

func (a *adviser) isDefault(t options.Target) bool {
	return slices.ContainsFunc(a.Choices, func(c options.Choice) bool { return c.Arg == nil && slices.Contains(c.Targets, t) })
}

func (a *adviser) describeTargets() string {
	switch len(a.Targets) {
	case 0:
		return "the command has no device targets"
	case 1:
		return "the only target is " + spell.Join(a.Targets)
	}
	return "the targets are " + spell.Join(a.Targets)
}

func (a *adviser) unmatchedRules() {
	compiles := a.Runs(planner.Compile)
	for _, s := range a.Scopes {
		// Builds hand a link their compile flags, and every source the flags for "whatever devices there are".
		if len(s.Targets) > 0 || s.Flag.FromConfig || len(a.Targets) == 0 && (!compiles || s.Pattern == "device") || a.hasSaidEnough() {
			continue
		}
		d := a.warn(diag.Unmatched, s.Flag, "%s matches no target, so it does nothing", s.Flag.Quoted()).Offer(s.Flag.Replacement())
		id, err := gpu.ParseID(s.Pattern)
		switch notes := a.Compiler.Unmatched(a.Command, s); {
		case len(a.Targets) == 0:
			d.Notef("%s; give the flag to offload sources only", a.describeTargets())
		case notes != nil:
			for _, note := range notes {
				d.Notef("%s", note)
			}
		case err == nil && !slices.ContainsFunc(a.Targets, func(t options.Target) bool { return t.ID.Conflicts(id) }):
			d.Notef("%s; a rule adds none, so add --offload-arch=%s or leave the rule out", a.describeTargets(), id)
		default:
			d.Notef("%s; correct '%s', or leave the rule out", a.describeTargets(), s.Pattern)
		}
	}
}

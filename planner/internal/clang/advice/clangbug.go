package advice

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// clangBugs warns where the real release would choose other targets than the plan.
func (a *adviser) clangBugs() {
	if !slices.ContainsFunc(a.Targets, func(t options.Target) bool { return a.built[t] != nil }) {
		return
	}
	if !a.NewDriver && a.Release.Has(release.LegacyBuildsFirstOfList) {
		a.cutLists()
	}
	splitsAliases := a.Host.Model == options.OpenMP && a.Release.Has(release.OpenMPSplitsAliases)
	if !splitsAliases && !a.Release.Has(release.RemovesBySpelling) || a.namesTriples() {
		return
	}
	if splitsAliases {
		a.doubledAliases()
	}
	a.missedRemovals(splitsAliases)
}

// isClangList reports whether a choice is in one of Clang's own lists of IDs.
// The others never reach Clang as they are written.
func isClangList(c options.Choice) bool {
	return c.Arg != nil && slices.Contains([]string{"--offload-arch=", "--cuda-gpu-arch=", "--no-offload-arch=", "--no-cuda-gpu-arch="}, c.Arg.Spelling())
}

func (a *adviser) namesTriples() bool {
	for list := range a.Globals.All("--offload-targets=", "--offload=") {
		if list.Is("--offload-targets=") || slices.ContainsFunc(a.Targets, func(t options.Target) bool { return slices.Contains(list.Values, string(t.Triple)) }) {
			return true
		}
	}
	return false
}

// cutLists warns of targets that only the later elements of a list name.
func (a *adviser) cutLists() {
	lostWith := map[options.Target]*options.Arg{} // nil for a target that is safe
	for i, c := range a.Choices {
		later := isClangList(c) && i > 0 && a.Choices[i-1].Arg == c.Arg && c.Written != "native"
		for _, t := range c.Targets {
			switch _, known := lostWith[t]; {
			case c.Remove:
				delete(lostWith, t)
			case !later:
				lostWith[t] = nil
			case !known:
				lostWith[t] = c.Arg
			}
		}
	}
	for _, t := range a.Targets {
		if list := lostWith[t]; list != nil {
			flag := list.Spelling()
			a.Warn(diag.ClangBug, list, "%s would build only the first arch of %s", a.Release.Title(), list.Quoted()).
				Notef("its legacy driver ignores the rest of a list; write %s", flag+strings.Join(elements(list), " "+flag))
		}
	}
}

func elements(list *options.Arg) []string {
	return strings.FieldsFunc(list.Words[0][len(list.Spelling()):], func(r rune) bool { return r == ',' })
}

func isAlias(text string) bool {
	name, _, _ := strings.Cut(text, ":")
	p := gpu.Lookup(name)
	return p != nil && p.Name != name
}

func (a *adviser) doubledAliases() {
	for _, c := range a.Choices {
		if isClangList(c) && !c.Remove && isAlias(c.Written) && len(c.Targets) > 0 && a.builds(c.Targets[0]) {
			t := c.Targets[0]
			a.Warn(diag.ClangBug, c.Arg, "%s would build %s twice, as %[2]s and as %s", a.Release.Title(), t, c.Written).
				Notef("its OpenMP takes an alias for a processor of its own; write %s%s", c.Arg.Spelling(), t)
		}
	}
}

// missedRemovals warns of a removed target that Clang would keep, because it
// was added in a spelling that no removal repeats.
func (a *adviser) missedRemovals(onlyAliases bool) {
	if a.LastRemoval() == nil {
		return
	}
	additions := map[gpu.ID][]options.Choice{}
	removals := map[gpu.ID]options.Choice{}
	for _, c := range a.Choices {
		id, err := gpu.ParseID(c.Written)
		switch {
		case c.Remove && (err != nil || !isClangList(c)):
			for _, t := range c.Targets {
				delete(additions, t.ID)
			}
		case c.Remove:
			removals[id] = c
			additions[id] = slices.DeleteFunc(additions[id], func(added options.Choice) bool {
				return added.Written == c.Written || onlyAliases && !isAlias(added.Written) && !isAlias(c.Written)
			})
		case err == nil && isClangList(c) && len(c.Targets) > 0:
			if !slices.ContainsFunc(additions[id], func(added options.Choice) bool { return added.Written == c.Written }) {
				additions[id] = append(additions[id], c)
			}
		}
	}
	for _, c := range a.Choices {
		for _, t := range c.Targets {
			if left, removal := additions[t.ID], removals[t.ID]; len(left) > 0 && removal.Arg != nil && !a.builds(t) {
				a.Warn(diag.ClangBug, removal.Arg, "%s would still build %s despite %s", a.Release.Title(), t, removal.Arg.Quoted()).
					Notef("it removes an ID only as it was spelled when added; write %s%s", removal.Arg.Spelling(), left[0].Written)
			}
		}
	}
}

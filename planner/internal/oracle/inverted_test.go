//go:build inverted

package oracle

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

// scripted gives the script for each trait that only offdrv's own warnings depend on.
var scripted = map[string]string{
	"LegacyBuildsFirstOfList": "warn_clang_bug_list",
	"RemovesBySpelling":       "warn_clang_bug_removal",
	"OpenMPSplitsAliases":     "warn_clang_bug_alias",
	"OpenMPLoadsGenericCode":  "runson_rules",
}

// A witness is a recorded answer whose plan asks about a trait.
type witness struct {
	release      *release.Profile
	line, answer string
}

func (w witness) differs() bool {
	report, _ := Judge(w.release, w.line, w.answer)
	return report != ""
}

// plan returns the whole of offdrv's answer, which is quicker to get than a judgement.
func (w witness) plan() string {
	ours, _ := familyOf(w.release).plan(w.release, w.line)
	return fmt.Sprint(ours.Diagnostics) + listed(ours, "-###") + listed(ours, "-ccc-print-phases") + listed(ours, "-ccc-print-bindings")
}

func (w witness) proves(trait int) bool {
	return w.plan() != inverted(trait, w.plan) && inverted(trait, w.differs) && !w.differs()
}

// inverted returns what f does while a trait is inverted.
func inverted[T any](trait int, f func() T) T {
	release.Inverted = trait
	defer func() { release.Inverted = -1 }()
	return f()
}

// TestInverted is run by TestEachTraitHasEvidence.
func TestInverted(t *testing.T) {
	witnesses := make([][]witness, len(release.Traits))
	for _, f := range families {
		answers := map[*release.Profile]map[string]string{}
		for _, r := range f.releases() {
			answers[r] = recorded(t, r)
		}
		// The last cases are those that were added for a trait's sake.
		for _, line := range slices.Backward(f.cases()) {
			for trait, askers := range whoAsks(f, line) {
				for _, r := range slices.Compact([]*release.Profile{askers[0], askers[len(askers)-1]}) {
					witnesses[trait] = append(witnesses[trait], witness{r, line, answers[r][line]})
				}
			}
		}
	}
	for trait := 1; trait < len(release.Traits); trait++ {
		name := release.Traits[trait]
		if script, ok := scripted[name]; ok {
			if said := func() string { return warningsOf(t, script) }; said() == inverted(trait, said) {
				t.Errorf("%s: no warning in the script %s depends on it", name, script)
			}
		} else if !slices.ContainsFunc(witnesses[trait], func(w witness) bool { return w.proves(trait) }) {
			t.Errorf("%s: none of the %d recorded answers that ask about it depends on it", name, len(witnesses[trait]))
		}
	}
}

// whoAsks returns, for each trait, the releases whose plan of a line asks about it.
func whoAsks(f *Family, line string) map[int][]*release.Profile {
	askers := map[int][]*release.Profile{}
	for _, r := range f.releases() {
		clear(release.Asked)
		witness{release: r, line: line}.plan()
		for trait, asked := range release.Asked {
			if asked {
				askers[trait] = append(askers[trait], r)
			}
		}
	}
	return askers
}

var scriptCommand = regexp.MustCompile(`(?m)^[^#\n]*?offdrv (?:runs-on \S+ )?(.*)$`)

// warningsOf returns the diagnostics of the commands that a script plans, and what is said of their images.
func warningsOf(t *testing.T, script string) (all string) {
	data, err := os.ReadFile("../../../testdata/scripts/" + script + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range scriptCommand.FindAllStringSubmatch(string(data), -1) {
		args, _ := cmdline.Split(command[1])
		if result, err := compilers.Plan(args, options.Settings{}); err == nil {
			all += fmt.Sprintln(result.Diagnostics)
			for _, image := range result.Images {
				all += result.Compiler.RuntimeRefuses(result.Plan, image)
			}
		}
	}
	return all
}

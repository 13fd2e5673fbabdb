package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/build/links"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A group is the sources that end up in one program or library, as far as a
// database tells.
type group struct {
	model  options.Model
	target string // the CMake or Meson target, or ""
}

// members are the sources of one group, sorted by what they must agree on.
type members struct {
	group
	byTargets          label.Groups[string, faction]
	plain, relocatable report.Files
	relocatableFlag    string
}

// A faction is the sources of a group that are built for the same targets.
type faction struct {
	*source
	files report.Files
}

func (g group) String() string {
	if g.target == "" {
		return "the " + g.model.Title() + " sources"
	}
	return fmt.Sprintf("the %s sources of '%s'", g.model.Title(), g.target)
}

// join adds an entry that compiles device code to its group.
func (t *tally) join(c *build.Command, s *source) {
	file := c.File
	g := group{s.model, build.TargetOf(c.Result().Path())}
	m := t.groups.Get(g, members{group: g})
	f := m.byTargets.Get(s.targets, faction{source: s})
	f.files = append(f.files, file)
	if s.relocatable {
		m.relocatable, m.relocatableFlag = append(m.relocatable, file), s.relocatableFlag
	} else {
		m.plain = append(m.plain, file)
	}
}

// maxFactions bounds the notes of one finding.
const maxFactions = 8

// compareTargets blames the sources that differ from most, or on a tie from
// those with the most targets.
func (t *tally) compareTargets(m *members) {
	factions := m.byTargets.Items
	if len(factions) < 2 {
		return
	}
	slices.SortStableFunc(factions, func(a, b *faction) int {
		return cmp.Or(len(b.files)-len(a.files), strings.Count(b.targets, ",")-strings.Count(a.targets, ","))
	})
	var notes []string
	var odd report.Files
	for i, f := range factions {
		if i < maxFactions {
			notes = append(notes, fmt.Sprintf("%s for %s", sample(f.files), f.targets))
		}
		if i > 0 {
			odd = append(odd, f.files...)
		}
	}
	notes = append(notes, "a GPU needs an image in every source; give them all the same targets, such as "+factions[0].archFlags)
	t.find(diag.ArchMismatch, m.String()+" are built for different targets", notes, odd...)
}

func (t *tally) compareRelocation(m *members) {
	if m.model&(options.CUDA|options.HIP) == 0 || len(m.plain) == 0 || len(m.relocatable) == 0 {
		return
	}
	odd := m.plain
	if len(m.relocatable) < len(m.plain) {
		odd = m.relocatable
	}
	t.find(diag.RDCMismatch, m.String()+" mix relocatable and plain device code", []string{
		fmt.Sprintf("%s with %s, and %s without", sample(m.relocatable), m.relocatableFlag, sample(m.plain)),
		"device code can call across sources only if both are relocatable; give " + m.relocatableFlag + " to all of them, or to none",
	}, odd...)
}

// sample names a file and counts the others.
func sample(files report.Files) string {
	if len(files) == 1 {
		return files[0].Name
	}
	return fmt.Sprintf("%s and %d more", files[0].Name, len(files)-1)
}

// compareModels finds a GPU that one model of a target is built for and another is not, as
// when its Fortran sources use OpenMP and its C++ sources HIP. Each group's main targets count.
func (t *tally) compareModels() {
	var byTarget label.Groups[string, []*members]
	for _, m := range t.groups.Items {
		if m.target != "" {
			models := byTarget.Get(m.target, nil)
			*models = append(*models, m)
		}
	}
	for _, models := range byTarget.Items {
		for _, a := range *models {
			for _, b := range *models {
				t.compareModel(a, b)
			}
		}
	}
}

// compareModel blames one group for the GPUs that only another group is built for.
func (t *tally) compareModel(m, other *members) {
	own, theirs := m.byTargets.Items[0], other.byTargets.Items[0]
	var lacking []string
	for _, image := range theirs.images {
		g := image.Target.ID.Processor
		sameVendor := func(i planner.Image) bool {
			return i.Target.ID.Processor != nil && i.Target.ID.Processor.Vendor == g.Vendor
		}
		hasProcessor := func(i planner.Image) bool { return i.Target.ID.Processor == g }
		// Models for two vendors are two back ends, of which a program uses one.
		if g != nil && g.IsHardware() && slices.ContainsFunc(own.images, sameVendor) && !slices.ContainsFunc(own.images, hasProcessor) && !links.Serves(own.images, image.Target) {
			lacking = append(lacking, g.Name)
		}
	}
	if len(lacking) == 0 {
		return
	}
	t.find(diag.ArchMismatch, fmt.Sprintf("%s lack %s, which its %s sources are built for", m, strings.Join(spell.Distinct(lacking), ", "), other.model.Title()), []string{
		fmt.Sprintf("%s for %s", sample(own.files), own.targets),
		fmt.Sprintf("%s for %s", sample(theirs.files), theirs.targets),
		"a GPU needs an image in every source of the program, whatever its model; give them all the same targets",
	}, own.files...)
}

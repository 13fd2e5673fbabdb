package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/build/links"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// checkLinks holds each link against its objects.
func (t *tally) checkLinks() {
	named := map[*links.Batch]bool{} // the objects whose arch is named at the link
	for l := range t.ledger.Links() {
		switch {
		case l.Missing && !t.asksGPUs: // a link that is not there has no mistake to find
			t.find(diag.Unmodelled, l.Unread.Message, l.Unread.Notes, l.File)
		case l.Unread != nil:
			t.find(diag.Unchecked, l.Unread.Message, l.Unread.Notes, l.File)
		case l.Fault != nil:
			t.findInLink(l, l.Fault.Code, l.Fault.Why, []string{l.Fault.Fix})
		case l.Plan != nil:
			if message, notes := compareLink(l); message != "" {
				t.findInLink(l, diag.ArchMismatch, message, notes)
			}
			if l.PicksTargets {
				t.checkGenerating(l, named)
			}
		}
		if l.ByName {
			t.find(diag.Unmodelled, links.FoundByName, nil, l.File)
		}
		if t.asksGPUs && l.Fault == nil {
			t.runs.AddLink(l)
		}
	}
	givenArch := map[report.File]bool{}
	for batch, isNamed := range named {
		for _, source := range batch.Sources() {
			givenArch[source] = givenArch[source] || isNamed
		}
	}
	for _, f := range t.findings.Items {
		if f.Code == diag.DefaultArch {
			f.Files = slices.DeleteFunc(f.Files, func(file report.File) bool { return givenArch[file] })
		}
	}
}

// findInLink adds a finding, and says so if the link is sound under another release than the assumed one.
func (t *tally) findInLink(l *links.Link, code diag.Code, message string, notes []string) {
	f := t.find(code, message, notes, l.File)
	if t.tried[f] || len(t.tried) == maxTried {
		return
	}
	t.tried[f] = true
	note := l.AssumptionNote(func(other *links.Link) bool {
		message, _ := compareLink(other)
		return other.Fault == nil && message == ""
	})
	if note != "" {
		f.Notes = append(slices.Clip(f.Notes), note)
	}
}

// checkGenerating checks a link that generates all device code itself.
func (t *tally) checkGenerating(l *links.Link, named map[*links.Batch]bool) {
	for _, in := range l.Inputs {
		named[in.Batch] = named[in.Batch] || !slices.ContainsFunc(in.Asks, func(asked options.Target) bool {
			return !slices.ContainsFunc(l.Asks, func(built options.Target) bool { return built.Triple == asked.Triple && !built.IsWholeTriple() })
		})
	}
	if len(l.Inputs) > 0 || len(l.Foreign) > 0 || len(l.Plan.Targets) == 0 || l.Plan.HasSource() {
		return
	}
	// Only the link asks for device code, so no compile has been counted or warned of.
	s := &source{compiles: len(l.Plan.Targets)}
	s.describe(l.Plan, generated(l.Plan, l.Linkage), l.Linkage)
	t.report.Links--
	t.countSource(s)
	use := useOf(l.Plan)
	t.releases.Get(use, use).Commands++
	if open := slices.IndexFunc(l.Asks, options.Target.IsWholeTriple); open >= 0 {
		t.find(diag.DefaultArch, fmt.Sprintf("neither a link nor its objects name an arch for %s, so it builds %s's default", l.Asks[open].Triple, l.Plan.Release.Title()),
			[]string{"name the GPU that must run it; 'offdrv runs-on GPU' of this build shows the flag"}, l.File)
	}
}

// compareLink finds the first object whose targets are not those of a link.
func compareLink(l *links.Link) (message string, notes []string) {
	if l.Plan == nil {
		return "", nil
	}
	var last *links.Object
	for _, in := range l.Inputs {
		if in.Object == last {
			continue
		}
		last = in.Object
		if notes := disagreements(l, in); len(notes) > 0 {
			message := fmt.Sprintf("a link builds %s, but takes code that is compiled for %s", cmp.Or(spell.Join(l.Plan.Targets), "no target"), spell.Join(in.Targets))
			return message, append(notes, "to build what "+in.Source.Name+" asks for, "+in.HowToLink)
		}
	}
	return "", nil
}

func disagreements(l *links.Link, in links.Input) (notes []string) {
	// A library may be built for more GPUs than one program needs.
	if lost := keep(in.Asks, func(asked options.Target) bool { return !builds(l, asked) }); len(lost) > 0 && !in.InLibrary {
		notes = append(notes, "it leaves out "+spell.Join(lost))
	}
	if l.PicksArchs {
		if empty := keep(l.Asks, func(built options.Target) bool { return !links.Serves(in.Images, built) }); len(empty) > 0 {
			notes = append(notes, "its image for "+spell.Join(empty)+" lacks that code, and the link succeeds all the same")
		}
	} else if added := keep(l.Plan.Targets, func(built options.Target) bool { return !hasTriple(in.Targets, built) }); len(added) > 0 && !in.InLibrary {
		notes = append(notes, "an object does not store its list of targets, so the link adds "+spell.Join(added))
	}
	return notes
}

// builds reports whether a link builds a target that an object asks for.
func builds(l *links.Link, asked options.Target) bool {
	if asked.IsWholeTriple() {
		return hasTriple(l.Plan.Targets, asked)
	}
	return slices.ContainsFunc(l.Asks, func(built options.Target) bool {
		return built.ID == asked.ID || built.ID.Processor == asked.ID.Processor && links.Serves([]planner.Image{{Kind: planner.Code, Target: asked}}, built)
	})
}

func hasTriple(targets []options.Target, t options.Target) bool {
	return slices.ContainsFunc(targets, func(other options.Target) bool { return other.Triple == t.Triple })
}

func keep(targets []options.Target, test func(options.Target) bool) []options.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t options.Target) bool { return !test(t) })
}

package check

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/build/links"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Report is the result of an audit. Its lists are in the order of the database.
type Report struct {
	Database string
	Commands int // every entry: the counts below add up to it
	Offload  int
	HostOnly int
	Links    int // those that compile no device code
	Other    int // those that run no compiler
	Refused  int
	Skipped  []*Skip

	Builds     []*Build
	Releases   []*Use
	Upgrades   []*Upgrade
	Findings   []*Finding
	Unmodelled []*Finding // what offdrv could not judge, which is no fault of the build
}

// A Build counts the commands of one model that build for the same targets.
type Build struct {
	Model              options.Model
	Targets            string
	Commands, Compiles int
}

// A Use counts the commands for GPU code that were planned for one release.
type Use struct {
	Release  *release.Profile
	Fork     string // the vendor's compiler that the release stands in for, or ""
	Assumed  bool
	Commands int
}

// A Skip counts the commands of a compiler that cannot be planned.
type Skip struct {
	Compiler string `json:"compiler"`
	Commands int    `json:"commands"`
}

// A Finding is one cause, with every file that it affects.
type Finding struct {
	Code diag.Code
	report.Cause
}

// A tally is a report under construction.
type tally struct {
	auditor
	report   Report
	skips    label.Groups[string, Skip]
	builds   label.Groups[Build, Build]
	releases label.Groups[Use, Use]
	findings label.Groups[[2]string, Finding]
	groups   label.Groups[group, members]
	upgrades label.Groups[*release.Profile, Upgrade]
	ledger   links.Ledger
	asksGPUs bool
	tried    map[*Finding]bool // the findings that were tried under other releases
}

func newTally(gpus []gpu.ID, silenced func(diag.Code) bool) *tally {
	a := auditor{runs: runson.NewReport(gpus), links: new(cacheLinks), silenced: silenced}
	return &tally{auditor: a, asksGPUs: len(gpus) > 0, tried: map[*Finding]bool{}}
}

func (t *tally) add(c *build.Command, o outcome) {
	t.count(c, o)
	notes := map[diag.Code]string{}
	for _, d := range o.problems {
		if f := t.find(d.Code, d.Message, d.Notes, c.File); o.use.Assumed {
			t.noteAssumption(f, c, o.use.Release, notes)
		}
	}
	if o.source != nil && !o.source.deviceOnly {
		t.join(c, o.source)
	}
	t.runs.Add(c, o.answers)
	t.ledger.Add(c, o.part)
}

func (t *tally) count(c *build.Command, o outcome) {
	t.report.Commands++
	switch {
	case o.skipped != "":
		t.skips.Get(o.skipped, Skip{Compiler: o.skipped}).Commands++
	case o.refused:
		t.report.Refused++
	case c.IsOther():
		t.report.Other++
	case o.source != nil:
		t.countSource(o.source)
	case o.links:
		t.report.Links++
	default:
		t.report.HostOnly++
	}
	if o.use.Release != nil && (o.source != nil || o.refused) {
		t.releases.Get(o.use, o.use).Commands++
	}
}

func (t *tally) countSource(s *source) {
	t.report.Offload++
	key := Build{Model: s.model, Targets: s.targets}
	b := t.builds.Get(key, key)
	b.Commands++
	b.Compiles += s.compiles
	for _, d := range s.dropped {
		t.upgrades.Get(d.by, Upgrade{Release: d.by}).add(d.targets)
	}
}

// find adds files to the finding with a message. The first notes stand for all.
func (t *tally) find(code diag.Code, message string, notes []string, files ...report.File) *Finding {
	f := t.findings.Get([2]string{string(code), message}, Finding{code, report.Cause{Message: message, Notes: notes}})
	f.Files = append(f.Files, files...)
	return f
}

// maxTried bounds the findings that are planned again for every release.
const maxTried = 200

// noteAssumption says so if a finding goes away under another release than the assumed one.
// The findings of one command and code share a note, which is kept in notes.
func (t *tally) noteAssumption(f *Finding, c *build.Command, assumed *release.Profile, notes map[diag.Code]string) {
	if t.tried[f] || len(t.tried) == maxTried || f.Code == diag.Unmodelled {
		return
	}
	t.tried[f] = true
	if slices.ContainsFunc(f.Notes, func(note string) bool { return strings.Contains(note, "--emulate") }) {
		return
	}
	if _, known := notes[f.Code]; !known {
		notes[f.Code] = c.AssumptionNote(assumed, func(other *build.Command) bool {
			o := build.Guarded(other, t.examine)
			return o.use.Release != nil && !o.refused && !o.has(f.Code)
		})
	}
	if note := notes[f.Code]; note != "" {
		f.Notes = append(slices.Clip(f.Notes), note)
	}
}

func (t *tally) finish() *Report {
	for _, m := range t.groups.Items {
		t.compareTargets(m)
		t.compareRelocation(m)
	}
	t.checkLinks()
	if t.asksGPUs {
		t.checkImages()
	}
	r := &t.report
	r.Skipped, r.Builds, r.Releases, r.Upgrades = t.skips.Items, t.builds.Items, t.releases.Items, t.upgrades.Items
	for _, f := range t.findings.Items {
		switch f.Files = f.Files.Distinct(); {
		case t.silenced(f.Code), f.Code == diag.DefaultArch && len(f.Files) == 0:
		case f.Code == diag.Unmodelled:
			r.Unmodelled = append(r.Unmodelled, f)
		default:
			r.Findings = append(r.Findings, f)
		}
	}
	return r
}

// checkImages turns what does not run, or could not be judged, into findings.
func (t *tally) checkImages() {
	t.runs.Finish()
	for _, g := range t.runs.Failures() {
		t.find(diag.NoImage, g.Cause, slices.DeleteFunc([]string{g.Fix, g.Note}, func(note string) bool { return note == "" }), g.Files...)
	}
	for _, cause := range t.runs.Unread() {
		t.find(diag.Unchecked, cause.Message, cause.Notes, cause.Files...)
	}
	if t.runs.Empty() && t.runs.Complete() && t.report.Offload == 0 {
		t.find(diag.NoImage, "no command that could be checked compiles code for a GPU", nil)
	}
}

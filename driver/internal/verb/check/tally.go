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
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// A tally is a report under construction.
type tally struct {
	auditor
	report   report.Audit
	skips    label.Groups[string, report.SkippedCompiler]
	builds   label.Groups[targetKey, report.TargetSet]
	releases label.Groups[report.ReleaseUse, report.ReleaseUse]
	findings label.Groups[[2]string, report.Finding]
	groups   label.Groups[group, members]
	upgrades label.Groups[*release.Profile, report.Upgrade]
	ledger   links.Ledger
	asksGPUs bool
	tried    map[*report.Finding]bool // the findings that were tried under other releases
}

type targetKey struct {
	model   options.Model
	targets string
}

func newTally(q runson.Question, silenced func(diag.Code) bool) *tally {
	a := auditor{runs: runson.NewReport(q), links: new(cacheLinks), silenced: silenced}
	return &tally{auditor: a, asksGPUs: len(q.GPUs) > 0, tried: map[*report.Finding]bool{}}
}

func (t *tally) add(c *build.Command, o outcome) {
	t.count(c, o)
	notes := map[diag.Code]string{}
	for _, d := range o.problems {
		f := t.find(d.Code, d.Message, d.Notes, c.File)
		if o.use.Assumed && !offersRelease(d) {
			t.noteAssumption(f, c, o.use.Release, notes)
		}
	}
	if c.Wrapper != "" && o.source != nil {
		t.find(diag.Unmodelled, c.WrapperNote(), nil, c.File)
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
		t.skips.Get(o.skipped, report.SkippedCompiler{Compiler: o.skipped}).Commands++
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
	b := t.builds.Get(targetKey{s.model, s.targets}, report.TargetSet{Model: s.model})
	if b.Targets == nil {
		b.Targets = strings.Split(s.targets, ", ")
	}
	b.Commands++
	b.Compiles += s.compiles
	for _, d := range s.dropped {
		countUpgrade(t.upgrades.Get(d.by, report.Upgrade{Release: d.by}), d.targets)
	}
}

// find adds files to the finding with a message. The first notes stand for all.
func (t *tally) find(code diag.Code, message string, notes []string, files ...report.File) *report.Finding {
	f := t.findings.Get([2]string{string(code), message}, report.Finding{Code: code, Cause: report.Cause{Message: message, Notes: notes}})
	f.Files = append(f.Files, files...)
	return f
}

// maxTried bounds the findings that are planned again for every release.
const maxTried = 200

// noteAssumption says so if a finding goes away under another release than the assumed one.
// The findings of one command and code share a note, which is kept in notes.
func (t *tally) noteAssumption(f *report.Finding, c *build.Command, assumed *release.Profile, notes map[diag.Code]string) {
	if t.tried[f] || len(t.tried) == maxTried || f.Code == diag.Unmodelled || f.Code == diag.Unchecked {
		return
	}
	t.tried[f] = true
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

func (t *tally) finish() *report.Audit {
	for _, m := range t.groups.Items {
		t.compareTargets(m)
		t.compareRelocation(m)
	}
	t.compareModels()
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
	r.Status = statusOf(r)
	return r
}

// statusOf puts a known mistake before code that could not be checked.
func statusOf(r *report.Audit) report.Status {
	switch {
	case slices.ContainsFunc(r.Findings, func(f *report.Finding) bool { return f.Code != diag.Unchecked }), len(r.Failures) > 0:
		return report.No
	case len(r.Findings) > 0:
		return report.Unknown
	}
	return report.Yes
}

// checkImages turns what does not run, or could not be judged, into findings.
func (t *tally) checkImages() {
	t.runs.Finish()
	for _, g := range t.runs.Failures() {
		t.find(diag.NoImage, g.Reason, slices.DeleteFunc(slices.Concat([]string{g.Fix}, g.Notes, g.Assumptions), func(note string) bool { return note == "" }), g.Files...)
	}
	for _, g := range t.runs.Doubts() {
		t.find(diag.Unchecked, g.Reason, nil, g.Files...)
	}
	for _, cause := range t.runs.Unread() {
		t.find(diag.Unchecked, cause.Message, cause.Notes, cause.Files...)
	}
	if t.runs.Empty() && t.runs.Complete() && t.report.Offload == 0 {
		t.find(diag.NoImage, "no command that could be checked compiles code for a GPU", nil)
	}
}

// offersRelease reports whether a diagnostic already tells the user to choose another release.
func offersRelease(d diag.Diagnostic) bool {
	return slices.ContainsFunc(d.Fixes, func(f diag.Fix) bool { return cmdline.SettingWords(f.Add) > 0 })
}

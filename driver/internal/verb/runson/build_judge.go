package runson

import (
	"fmt"
	"iter"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/build/links"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// Answers are those of each GPU for one command: none if it builds no GPU code.
type Answers struct {
	each    []summary
	unread  *report.Cause
	assumed *release.Profile
	// provisional says that they hold only if no link of the build takes the object.
	provisional bool
}

// Of asks each GPU about the sources of a command. A link's own line does not
// tell what it builds, so [Report.AddLink] answers for that.
func (r *Report) Of(p *planner.Plan) Answers {
	if len(r.GPUs) == 0 || !p.HasSource() {
		return Answers{}
	}
	return r.judge(p)
}

func (r *Report) judge(p *planner.Plan) (a Answers) {
	if p.DefaultRelease {
		a.assumed = p.Release
	}
	a.provisional = slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.NeedsLink })
	code := load.InBuild(p).Under(r.Rules)
	if code.IsEmpty() {
		return a
	}
	for _, device := range r.GPUs {
		s := summarize(code.Judge(device))
		if len(code.Unread) > 0 && s.outcome == report.Undecided {
			return Answers{unread: &report.Cause{Message: s.reason}}
		}
		a.each = append(a.each, s)
	}
	return a
}

// An outcome is all that is kept of one command.
type outcome struct {
	Answers
	links.Part
	byDefault bool // it asks for no GPU code, and its compiler builds some all the same
}

func (o outcome) HoldsFor(*build.CacheKey) bool {
	return o.unread == nil
}

// Judge asks each GPU about each of a build's entries.
func Judge(b *build.Build, entries iter.Seq[build.Entry], q Question) *Report {
	r := NewReport(q)
	var ledger links.Ledger
	var byDefault report.Files
	build.Walk(b, entries, r.examine, func(c *build.Command, o outcome) {
		if !c.IsOther() {
			r.Commands++
		}
		if o.byDefault {
			byDefault = append(byDefault, c.File)
		}
		r.Add(c, o.Answers)
		ledger.Add(c, o.Part)
	})
	for link := range ledger.Links() {
		r.AddLink(link)
	}
	r.noteMissingLink(ledger.Assumption())
	if r.Finish(); r.Empty() {
		for _, f := range byDefault {
			r.unread.Add(defaultTargets, f)
		}
	}
	return r
}

// noteMissingLink adds an assumption, if there is one, to the answers that rest on a later link.
func (r *Report) noteMissingLink(assumption string) {
	for _, groups := range r.groups {
		for _, g := range groups.Items {
			if assumption != "" && len(g.provisional) > 0 && g.Outcome == report.Runs {
				g.Assumptions = append(g.Assumptions, assumption)
			}
		}
	}
}

var defaultTargets = &report.Cause{
	Message: "OpenMP with no offload flag is taken for host code, but its target regions are built for the compiler's defaults",
	Notes:   []string{"to judge those, name a source: offdrv runs-on GPU --build=DIR SOURCE"},
}

func (r *Report) examine(c *build.Command) (o outcome) {
	if !c.ForGPU() {
		return outcome{Part: links.OfHostCode(c), byDefault: offloadsByDefault(c)}
	}
	result, cause := c.Understand()
	if cause == nil {
		cause = c.Doubt(result)
	}
	if cause != nil {
		return outcome{Answers: Answers{unread: cause}}
	}
	return outcome{Answers: r.Of(result.Plan), Part: links.Of(c, result.Plan, true)}
}

func offloadsByDefault(c *build.Command) bool {
	if !c.IsModelled() || !slices.Contains(c.Args(), "-fopenmp") {
		return false
	}
	result, cause := c.Understand()
	return cause == nil && len(result.Images) > 0
}

// maxNoted limits how many answers of each GPU are planned again under every release.
const maxNoted = 12

// Add adds the answers for a command.
func (r *Report) Add(c *build.Command, a Answers) {
	if a.unread != nil {
		r.unread.Add(a.unread, c.File)
	}
	for i, answer := range a.each {
		g := r.group(i, answer)
		if g.Files == nil && g.provisional == nil && a.assumed != nil && len(r.groups[i].Items) <= maxNoted {
			note := c.AssumptionNote(a.assumed, func(other *build.Command) bool {
				each := build.Guarded(other, r.examine).each
				return each != nil && each[i].outcome != answer.outcome
			})
			if note != "" {
				g.Assumptions = append(g.Assumptions, note)
			}
		}
		if c.Wrapper != "" && !slices.Contains(g.Assumptions, c.WrapperNote()) {
			g.Assumptions = append(g.Assumptions, c.WrapperNote())
		}
		if a.provisional {
			g.provisional = append(g.provisional, c.File)
		} else {
			g.Files = append(g.Files, c.File)
		}
	}
}

// AddLink adds the answers for a link, where they are not those of its sources.
func (r *Report) AddLink(l *links.Link) {
	if len(l.Foreign) > 0 {
		r.unread.Add(&report.Cause{
			Message: "a link takes objects that no command of the build writes",
			Notes:   []string{"ask about them with 'offdrv runs-on GPU " + l.Foreign[0] + "'"},
		}, l.File)
	}
	if l.Unread != nil {
		r.unread.Add(l.Unread, l.File)
		return
	}
	for i, s := range r.answersOfLink(l) {
		notes := &r.linkNotes[i]
		if s.outcome == report.Fails || s.outcome == report.Runs && picksCode(l) && s != (summary{outcome: report.Runs}) {
			g := r.group(i, s)
			g.Files, notes = append(g.Files, l.File), &g.Assumptions
		}
		if l.ByName {
			addNote(notes, links.FoundByName)
		}
		addNote(notes, l.AssumptionNote(func(other *links.Link) bool {
			return (r.answersOfLink(other)[i].outcome == report.Fails) != (s.outcome == report.Fails)
		}))
	}
	if picksCode(l) {
		for _, source := range l.Generated {
			r.superseded[source] = true
		}
	}
}

func addNote(notes *[]string, note string) {
	if note != "" && !slices.Contains(*notes, note) {
		*notes = append(*notes, note)
	}
}

// picksCode reports whether a link is known to choose the targets itself. A foreign object may store the arch.
func picksCode(l *links.Link) bool { return l.Plan != nil && l.PicksTargets && len(l.Foreign) == 0 }

// answersOfLink returns the answer of each GPU. It is a bare "runs" where the link leaves all to its sources.
func (r *Report) answersOfLink(l *links.Link) []summary {
	switch {
	case l.Fault != nil:
		return slices.Repeat([]summary{{outcome: report.Fails, reason: l.Fault.Why, fix: l.Fault.Fix}}, len(r.GPUs))
	case l.Plan == nil || l.PicksTargets && !picksCode(l):
		return slices.Repeat([]summary{{outcome: report.Runs}}, len(r.GPUs))
	}
	code := load.InBuild(l.Plan).Under(r.Rules)
	result, isKnown := resultOf(l)
	answers := make([]summary, len(r.GPUs))
	for i, device := range r.GPUs {
		s := summary{outcome: report.Runs}
		switch {
		case !code.IsEmpty():
			s = summarize(code.Judge(device))
		case len(l.Inputs) > 0:
			s = summary{outcome: report.Fails, reason: "a link builds none of its objects' device code", fix: l.Inputs[0].HowToLink}
		}
		if isKnown {
			s = correct(s, result.Under(load.Rules{NoJIT: r.NoJIT}).Judge(device), l)
		}
		answers[i] = s
	}
	return answers
}

// resultOf returns what nvcc's link will make of its objects. The driver can link those again, which the link's own line does not show.
func resultOf(l *links.Link) (load.Code, bool) {
	if l.Plan.Release.Family != release.NVCC || l.Plan.HasSource() || l.Plan.ToolFails != nil || len(l.Inputs) == 0 || load.UnknownTargets(l.Plan) != "" {
		return load.Code{}, false
	}
	var objects [][]planner.Image
	for _, in := range l.Inputs {
		objects = append(objects, in.Images)
	}
	return load.OfDeviceLink(l.Plan, objects), true
}

// correct returns the answer for a link, given the verdict on its result.
func correct(s summary, result load.Verdict, l *links.Link) summary {
	switch runs := result.Outcome() == report.Runs; {
	case runs:
		return summary{outcome: report.Runs} // its sources answer for the driver
	case s.outcome == report.Runs:
		return summary{outcome: report.Fails, reason: fmt.Sprintf("%s finds no image in a link that has all its objects' code", result.GPU), fix: l.Inputs[0].HowToLink}
	}
	return s
}

package runson

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
)

// ofBuild judges a whole build, or every command of one source.
func ofBuild(b *build.Build, q Question) (*report.Verdict, error) {
	r := Judge(b, b.Entries(), q)
	switch {
	case b.Err() != nil:
		return nil, b.Err()
	case r.Commands == 0 && len(b.Failures()) == 0:
		return nil, fmt.Errorf("%s has no command that runs a compiler", b.Name)
	}
	v := &report.Verdict{Subject: string(subject.Build), NotJudged: r.Unread(), Failures: b.Failures()}
	var forAll []*Group
	for _, f := range v.Failures {
		if f.Stops {
			answer := &report.Answer{Outcome: report.Fails, Reason: fmt.Sprintf("the log shows that the build fails, at line %d", f.Line)}
			forAll = append(forAll, &Group{Answer: answer, Files: report.Files{{Name: cmp.Or(f.File, b.Name)}}})
		}
	}
	for _, cause := range v.NotJudged {
		answer := &report.Answer{Outcome: report.Undecided, Reason: cause.Message, Notes: cause.Notes, Unread: []string{cause.Message}}
		forAll = append(forAll, &Group{Answer: answer, Files: cause.Files})
	}
	for i, device := range q.GPUs {
		add(v, device, partsOf(slices.Concat(r.groups[i].Items, forAll)), noCode{reason: "no command compiles code for a GPU"})
	}
	return v, nil
}

// partsOf returns one part for each source. A source that is built in several ways has the worst of its answers.
func partsOf(groups []*Group) (parts []report.Part) {
	places := map[string]int{}
	for _, g := range groups {
		for _, f := range g.Files {
			path := f.Path()
			i, seen := places[path]
			if !seen {
				places[path], parts = len(parts), append(parts, report.Part{File: f, Answer: g.Answer})
				continue
			}
			part, other := &parts[i], report.Part{File: f, Answer: g.Answer}
			if other.Outcome > part.Outcome {
				part.File, other.File = other.File, part.File
				part.Answer, other.Answer = other.Answer, part.Answer
			}
			part.Others = append(part.Others, other)
		}
	}
	return parts
}

// A Report gathers the answers for the commands and links of a build.
type Report struct {
	Commands int // those that run a compiler, or cannot be read

	Question
	groups     []label.Groups[summary, Group] // for each GPU
	linkNotes  [][]string                     // for each GPU, what the links that have no answer of their own assume
	unread     build.Causes
	superseded map[report.File]bool // the sources that a link answers for
}

// A Group is the files that have one answer.
type Group struct {
	*report.Answer
	Files report.Files

	provisional report.Files
}

// NewReport returns a report to which commands, and then links, can be added.
func NewReport(q Question) *Report {
	return &Report{Question: q, groups: make([]label.Groups[summary, Group], len(q.GPUs)), linkNotes: make([][]string, len(q.GPUs)), superseded: map[report.File]bool{}}
}

// group returns the group of one GPU's answer.
func (r *Report) group(gpu int, s summary) *Group {
	g := r.groups[gpu].Get(s, Group{})
	if g.Answer == nil {
		g.Answer = s.answer()
	}
	return g
}

// Finish settles the answers, once everything has been added.
func (r *Report) Finish() {
	for i := range r.groups {
		for _, g := range r.groups[i].Items {
			standing := slices.DeleteFunc(g.provisional, func(f report.File) bool { return r.superseded[f] })
			if len(standing) > 0 && g.Outcome == report.Runs {
				for _, note := range r.linkNotes[i] {
					addNote(&g.Assumptions, note)
				}
			}
			g.Files, g.provisional = append(standing, g.Files...).Distinct(), nil
		}
		r.groups[i].Items = slices.DeleteFunc(r.groups[i].Items, func(g *Group) bool { return len(g.Files) == 0 })
	}
}

// Failures returns the groups that do not run, for each GPU in turn.
func (r *Report) Failures() []*Group { return r.with(report.Fails) }

// Doubts returns the groups that were understood, and may not run with the machine's driver.
func (r *Report) Doubts() []*Group { return r.with(report.Undecided) }

func (r *Report) with(outcome report.Outcome) (found []*Group) {
	for _, groups := range r.groups {
		for _, g := range groups.Items {
			if g.Outcome == outcome {
				found = append(found, g)
			}
		}
	}
	return found
}

// Unread returns the causes for which files were not judged.
func (r *Report) Unread() []*report.Cause { return r.unread.Finish() }

// Complete reports whether every command for GPU code was understood.
func (r *Report) Complete() bool { return len(r.unread.Items) == 0 }

// Empty reports whether no command that was understood builds GPU code.
func (r *Report) Empty() bool { return len(r.groups[0].Items) == 0 }

// Package runson says whether GPUs can run a subject.
package runson

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// A Report holds the answers for each GPU.
type Report struct {
	Commands int // those that run a compiler, or cannot be read

	gpus       []gpu.ID
	groups     []label.Groups[load.Answer, Group] // for each GPU
	unread     build.Causes
	superseded map[report.File]bool // the sources that a link answers for
}

// A Group is the files that have one answer.
type Group struct {
	load.Answer
	Note  string // if the answer rests on an assumed release
	Files report.Files

	provisional report.Files
}

// NewReport returns a report to which commands, and then links, can be added.
func NewReport(gpus []gpu.ID) *Report {
	return &Report{gpus: gpus, groups: make([]label.Groups[load.Answer, Group], len(gpus)), superseded: map[report.File]bool{}}
}

// Finish settles the answers, once everything has been added.
func (r *Report) Finish() {
	for i := range r.groups {
		for _, g := range r.groups[i].Items {
			standing := slices.DeleteFunc(g.provisional, func(f report.File) bool { return r.superseded[f] })
			g.Files, g.provisional = append(standing, g.Files...).Distinct(), nil
		}
		r.groups[i].Items = slices.DeleteFunc(r.groups[i].Items, func(g *Group) bool { return len(g.Files) == 0 })
	}
}

// Failures returns the groups that do not run, for each GPU in turn.
func (r *Report) Failures() (failures []*Group) {
	for _, groups := range r.groups {
		for _, g := range groups.Items {
			if fails(g) {
				failures = append(failures, g)
			}
		}
	}
	return failures
}

// Unread returns the causes for which files were not judged.
func (r *Report) Unread() []*report.Cause { return r.unread.Finish() }

// Complete reports whether every command for GPU code was understood.
func (r *Report) Complete() bool { return len(r.unread.Items) == 0 }

// Empty reports whether no command that was understood builds GPU code.
func (r *Report) Empty() bool { return len(r.groups[0].Items) == 0 }

// Runs reports whether every GPU finds an image in every file that was understood.
func (r *Report) Runs() bool { return !r.Empty() && len(r.Failures()) == 0 }

func fails(g *Group) bool { return g.Outcome == load.DoesNotRun }

// Write gives each GPU's verdict with its answers, the failures first, and then what was not read.
func (r *Report) Write(w *bufio.Writer, colour term.Colour) {
	for i, device := range r.gpus {
		groups := r.groups[i].Items
		slices.SortStableFunc(groups, func(a, b *Group) int {
			if fails(a) == fails(b) {
				return len(b.Files) - len(a.Files)
			} else if fails(b) {
				return 1
			}
			return -1
		})
		fmt.Fprintf(w, "%s: %s\n", device, r.verdict(groups, colour))
		for _, g := range groups[:min(len(groups), render.AnswersShown)] {
			g.write(w, colour, len(groups) > 1)
		}
		if rest := len(groups) - render.AnswersShown; rest > 0 {
			fmt.Fprintf(w, "  and %s\n", label.Count(rest, "more answer"))
		}
	}
	render.Causes(w, colour, "not judged", r.Unread())
}

func (r *Report) verdict(groups []*Group, colour term.Colour) string {
	switch {
	case slices.ContainsFunc(groups, fails):
		return colour.Paint(term.Red, "does not run")
	case !r.Complete():
		return colour.Paint(term.Yellow, "no verdict")
	case len(groups) == 0:
		return colour.Paint(term.Red, "does not run") + "\n  no command compiles code for a GPU"
	}
	return colour.Paint(term.Green, "runs")
}

func (g *Group) write(w *bufio.Writer, colour term.Colour, amongOthers bool) {
	fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Bold, label.Count(len(g.Files), "file")+":"), spell.Safe(g.Cause))
	if g.Fix != "" {
		fmt.Fprintf(w, "    %s %s\n", colour.Paint(term.Cyan, "fix:"), spell.Safe(g.Fix))
	}
	if g.Note != "" {
		fmt.Fprintf(w, "    %s %s\n", colour.Paint(term.Cyan, "note:"), g.Note)
	}
	if fails(g) || amongOthers {
		render.Files(w, g.Files, "    ", render.FilesShown)
	}
}

// Package buildrunson says whether GPUs can run a whole build, once for each
// distinct answer.
package buildrunson

import (
	"bufio"
	"fmt"
	"iter"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Report holds the answers for each GPU.
type Report struct {
	Commands int // those that run a compiler, or cannot be read

	gpus   []gpu.ID
	groups []build.Groups[answer, group] // for each GPU
	unread build.Causes
}

// An answer is what one GPU makes of one command.
type answer struct {
	runs       bool
	cause, fix string
}

// A group is the files that have one answer.
type group struct {
	answer
	note  string
	files build.Files
}

// An outcome is the answers for one command: none if it builds no GPU code.
type outcome struct {
	answers []answer
	unread  *build.Cause
	assumed *release.Profile
}

func (o outcome) HoldsFor(s *build.Shape) bool {
	return o.unread == nil || !s.Hides(o.unread.Message, o.unread.Notes...)
}

// Judge asks each GPU about each of a build's entries.
func Judge(b *build.Build, entries iter.Seq[compdb.Entry], gpus []gpu.ID) *Report {
	r := &Report{gpus: gpus, groups: make([]build.Groups[answer, group], len(gpus))}
	build.Walk(b, entries, r.examine, r.add)
	return r
}

func (r *Report) examine(c *build.Command) (o outcome) {
	if !c.ForGPU() {
		return o
	}
	result, cause := c.Understand()
	if cause != nil {
		return outcome{unread: cause}
	}
	if result.DefaultRelease {
		o.assumed = result.Release
	}
	code := runson.InBuild(result.Plan)
	for _, device := range r.gpus {
		switch a := code.Judge(device).Answer(); a.Outcome {
		case runson.Unread:
			return outcome{unread: &build.Cause{Message: a.Cause}}
		case runson.Runs, runson.DoesNotRun:
			o.answers = append(o.answers, answer{a.Outcome == runson.Runs, a.Cause, a.Fix})
		}
	}
	return o
}

func (r *Report) add(c *build.Command, o outcome) {
	if !c.IsOther() {
		r.Commands++
	}
	if o.unread != nil {
		r.unread.Add(o.unread, c.File)
	}
	for i, a := range o.answers {
		g := r.groups[i].Get(a, group{answer: a})
		if g.files == nil && o.assumed != nil && len(r.groups[i].Items) <= build.AnswersShown {
			g.note = c.AssumptionNote(o.assumed, func(other *build.Command) bool {
				answers := build.Guarded(other, r.examine).answers
				return answers != nil && answers[i].runs != a.runs
			})
		}
		g.files = append(g.files, c.File)
	}
}

// Complete reports whether every command for GPU code was understood.
func (r *Report) Complete() bool { return len(r.unread.Items) == 0 }

// Empty reports whether no command that was understood builds GPU code.
func (r *Report) Empty() bool { return len(r.groups[0].Items) == 0 }

// Runs reports whether every GPU finds an image in every file that was understood.
func (r *Report) Runs() bool {
	return !r.Empty() && !slices.ContainsFunc(r.groups, func(g build.Groups[answer, group]) bool { return slices.ContainsFunc(g.Items, fails) })
}

func fails(g *group) bool { return !g.runs }

// Write gives each GPU's verdict with its answers, the failures first, and then what was not read.
func (r *Report) Write(w *bufio.Writer, colour term.Colour) {
	for i, device := range r.gpus {
		groups := r.groups[i].Items
		for _, g := range groups {
			g.files = g.files.Distinct()
		}
		slices.SortStableFunc(groups, func(a, b *group) int {
			if a.runs == b.runs {
				return len(b.files) - len(a.files)
			} else if a.runs {
				return 1
			}
			return -1
		})
		fmt.Fprintf(w, "%s: %s\n", device, r.verdict(groups, colour))
		for _, g := range groups[:min(len(groups), build.AnswersShown)] {
			g.write(w, colour, len(groups) > 1)
		}
		if rest := len(groups) - build.AnswersShown; rest > 0 {
			fmt.Fprintf(w, "  and %s\n", label.Count(rest, "more answer"))
		}
	}
	build.WriteCauses(w, colour, "not judged", r.unread.Finish())
}

func (r *Report) verdict(groups []*group, colour term.Colour) string {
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

func (g *group) write(w *bufio.Writer, colour term.Colour, amongOthers bool) {
	fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Bold, label.Count(len(g.files), "file")+":"), term.Safe(g.cause))
	if g.fix != "" {
		fmt.Fprintf(w, "    %s %s\n", colour.Paint(term.Cyan, "fix:"), term.Safe(g.fix))
	}
	if g.note != "" {
		fmt.Fprintf(w, "    %s %s\n", colour.Paint(term.Cyan, "note:"), g.note)
	}
	if !g.runs || amongOthers {
		g.files.Write(w, "    ", build.FilesShown)
	}
}

package render

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

const (
	verdictWidth = 100
	// With more images than this, those that fail for one reason share a line.
	imagesListed = 6
)

// Verdict writes the answer of runs-on as text or as JSON.
func Verdict(w *bufio.Writer, v *report.Verdict, format string, colour term.Colour) error {
	if format == "json" {
		return verdictJSON(w, v)
	}
	p := verdictPrinter{w, colour}
	switch {
	case v.Refused:
	case v.Subject == "build":
		p.build(v)
	case v.Subject == "files" && !isOneFile(v):
		p.files(v)
	default:
		for _, g := range v.GPUs {
			p.inDetail(g, v.Subject == "files")
		}
	}
	return nil
}

type verdictPrinter struct {
	*bufio.Writer
	term.Colour
}

func outcomeStyle(o report.Outcome) term.Style {
	return [...]term.Style{report.Runs: term.Green, report.Undecided: term.Yellow, report.Partly: term.Red, report.Fails: term.Red}[o]
}

func (p verdictPrinter) heading(g report.GPUVerdict) {
	words := [...]string{report.Runs: "runs", report.Undecided: "no verdict", report.Partly: "does not run in full", report.Fails: "does not run"}
	fmt.Fprintf(p, "%s: %s\n", g.GPU, p.Paint(outcomeStyle(g.Outcome), words[g.Outcome]))
}

// labelled writes a line for each text that is not empty.
func (p verdictPrinter) labelled(indent, label string, texts ...string) {
	for _, text := range texts {
		if text != "" {
			fmt.Fprintf(p, "%s%s %s\n", indent, p.Paint(term.Cyan, label), spell.Safe(text))
		}
	}
}

// advice writes what follows the reason of an answer.
func (p verdictPrinter) advice(indent string, a *report.Answer) {
	p.labelled(indent, "fix:", a.Fix)
	if a.Outcome == report.Runs {
		p.driver(indent, a.Driver)
	}
	p.labelled(indent, "note:", a.Notes...)
	p.labelled(indent, "note:", a.Assumptions...)
}

func (p verdictPrinter) driver(indent string, d report.DriverNeed) {
	var clauses []string
	if d.Version != 0 {
		clauses = append(clauses, fmt.Sprintf("%s or later, for %s", d.Version, d.For))
	}
	if d.Doubt != "" {
		clauses = append(clauses, d.Doubt)
	}
	p.labelled(indent, "driver:", strings.Join(clauses, "; "))
}

// An answerGroup is the parts that share an answer.
type answerGroup struct {
	*report.Answer
	files report.Files
}

// groupByAnswer returns the answers of some parts, the worst first and then the most common.
func groupByAnswer(parts []report.Part) []*answerGroup {
	var groups label.Groups[*report.Answer, answerGroup]
	add := func(a *report.Answer, f report.File) {
		g := groups.Get(a, answerGroup{Answer: a})
		g.files = append(g.files, f)
	}
	for _, part := range parts {
		add(part.Answer, part.File)
		for _, other := range part.Others {
			add(other.Answer, other.File)
		}
	}
	slices.SortStableFunc(groups.Items, func(a, b *answerGroup) int {
		return cmp.Or(cmp.Compare(b.Outcome, a.Outcome), len(b.files)-len(a.files))
	})
	return groups.Items
}

// inDetail writes the verdict on a command or on one file, with the reason for each image.
func (p verdictPrinter) inDetail(g report.GPUVerdict, isFile bool) {
	p.heading(g)
	if len(g.Parts) == 0 {
		fmt.Fprintf(p, "  %s finds no image\n    %s\n", g.GPU, g.Reason)
		p.labelled("  ", "fix:", g.Fix)
	}
	groups := groupByAnswer(g.Parts)
	for _, group := range groups {
		indent := "  "
		if len(groups) > 1 {
			fmt.Fprintf(p, "  %s\n", p.Paint(term.Bold, spell.Safe(label.List(group.files.Names(), verdictWidth))+":"))
			indent = "    "
		}
		if len(group.Choices) == 0 && !slices.Contains(group.Unread, group.Reason) {
			fmt.Fprintf(p, "%s%s\n", indent, spell.Safe(group.Reason))
		}
		for _, choice := range group.Choices {
			p.choice(indent, choice)
		}
		p.labelled(indent, "not read:", group.Unread...)
		if isFile && len(group.Choices) > 0 && group.Outcome.Status() == report.No {
			p.served(indent, group.Answer)
		}
		p.advice(indent, group.Answer)
	}
}

func (p verdictPrinter) choice(indent string, c report.Choice) {
	for _, loaded := range c.Loads {
		fmt.Fprintf(p, "%s%s loads %s: %s\n", indent, c.GPU, p.Paint(term.Bold, spell.Safe(loaded.Image)), loaded.Why)
	}
	switch {
	case len(c.Lacking) == 0:
		return
	case len(c.Loads) == 0:
		fmt.Fprintf(p, "%s%s finds no image\n", indent, c.GPU)
	default:
		fmt.Fprintf(p, "%s%s finds no image in %d of %d containers: %s\n", indent, c.GPU, len(c.Lacking), c.Containers, spell.Safe(label.List(c.Lacking, verdictWidth/2)))
	}
	type line struct {
		images []string
		why    string
	}
	var lines label.Groups[report.ImageFit, line]
	for _, rejected := range c.Rejected {
		key := rejected
		if len(c.Rejected) > imagesListed {
			key.Image = ""
		}
		l := lines.Get(key, line{why: rejected.Why})
		l.images = append(l.images, rejected.Image)
	}
	for _, l := range lines.Items {
		fmt.Fprintf(p, "%s  not %s: %s\n", indent, spell.Safe(label.List(l.images, verdictWidth)), l.why)
	}
}

func (p verdictPrinter) served(indent string, a *report.Answer) {
	write := func(heading string, names []string) {
		start := indent + p.Paint(term.Cyan, heading)
		for _, line := range term.Wrap(names, " ", verdictWidth) {
			fmt.Fprintln(p, start, line)
			start = indent + strings.Repeat(" ", len(heading))
		}
	}
	if len(a.Serves)+len(a.ServesInPart) == 0 {
		write("serves:", []string{"no GPU that offdrv knows"})
	}
	write("serves:", spell.Names(a.Serves))
	write("serves in part:", spell.Names(a.ServesInPart))
}

// build writes each distinct answer once, the failures first, and then what was not judged.
func (p verdictPrinter) build(v *report.Verdict) {
	Failures(p.Writer, v.Failures, p.Colour)
	for _, g := range v.GPUs {
		p.heading(g)
		if len(g.Parts) == 0 {
			fmt.Fprintf(p, "  %s\n", g.Reason)
		}
		groups := slices.DeleteFunc(groupByAnswer(g.Parts), func(group *answerGroup) bool { return len(group.Unread) > 0 })
		for _, group := range groups[:min(len(groups), AnswersShown)] {
			fmt.Fprintf(p, "  %s %s\n", p.Paint(term.Bold, label.Count(len(group.files), "file")+":"), spell.Safe(group.Reason))
			p.advice("    ", group.Answer)
			if group.Outcome != report.Runs || len(groups) > 1 {
				Files(p.Writer, group.files, "    ", FilesShown)
			}
		}
		if rest := len(groups) - AnswersShown; rest > 0 {
			fmt.Fprintf(p, "  and %s\n", label.Count(rest, "more answer"))
		}
	}
	Causes(p.Writer, p.Colour, "not judged", v.NotJudged)
}

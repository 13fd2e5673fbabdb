package render

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// listWidth is the room for a list in one cell.
const listWidth = 32

// summary shows a plan at a glance: its targets, and a line for each job.
func summary(w *bufio.Writer, p *planner.Plan, colour term.Colour) {
	w.WriteString(label.Command(p) + "\n")
	colour.Section(w, "Targets", targetRows(p))
	rows := make([][]term.Cell, len(p.Jobs))
	for i, j := range p.Jobs {
		rows[i] = []term.Cell{
			{Text: "#" + strconv.Itoa(j.ID), Style: term.Faint}, targetCell(label.Target(j), j.Target),
			{Text: string(j.Step)}, {Text: j.Tool()}, {Text: inputs(j)}, outputs(j),
		}
	}
	if len(rows) == 0 {
		rows = [][]term.Cell{{{Text: "none"}}}
	}
	colour.Section(w, "Jobs", rows)
}

func targetCell(name string, t options.Target) term.Cell {
	if t.Device {
		return term.Cell{Text: name, Style: term.Green}
	}
	return term.Cell{Text: name, Style: term.Cyan}
}

func targetRows(p *planner.Plan) [][]term.Cell {
	var rows [][]term.Cell
	for _, t := range p.Sides() {
		rows = append(rows, []term.Cell{
			targetCell(t.String(), t), {Text: string(t.Triple)}, {Text: label.Hardware(t), Style: term.Faint},
			{Text: peculiarities(p, t), Style: term.Yellow},
		})
	}
	return rows
}

// peculiarities says what a target's name does not: that it gets no machine code, and which options rules give it.
func peculiarities(p *planner.Plan, t options.Target) (text string) {
	if p.OnlyPTX(t) && p.Runs(planner.FatBinary) {
		text = "PTX only "
	}
	if own := slices.DeleteFunc(slices.Clone(p.ArgsFor(t)), func(a *options.Arg) bool { return a.Scope == nil }); len(own) > 0 {
		text += "with " + label.List(spell.Names(own), listWidth)
	}
	return strings.TrimSpace(text)
}

// shorten drops the first folders of a path that would crowd its row.
func shorten(name string) string {
	rest := name
	for len(rest) > listWidth-2 && strings.Contains(rest, "/") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	if len(name)-len(rest) <= len("/tmp/") { // so short a folder is worth its room
		return name
	}
	return "…/" + rest
}

// inputs lists the user's files that a job reads, and then the jobs that it needs.
func inputs(j *planner.Job) string {
	var names []string
	for _, f := range j.Inputs {
		if f.IsUsers() {
			names = append(names, shorten(f.Name))
		}
	}
	for rest := j.Needs; len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run] == rest[0]+run {
			run++
		}
		if run < 4 {
			run, names = 1, append(names, "#"+strconv.Itoa(rest[0]))
		} else {
			names = append(names, fmt.Sprintf("#%d to #%d", rest[0], rest[run-1]))
		}
		rest = rest[run:]
	}
	return label.List(names, listWidth)
}

func outputs(j *planner.Job) term.Cell {
	var names []string
	style := term.Faint
	for i, f := range j.Outputs {
		if i > 0 && f.Type == options.Nothing {
			continue // a tool's own scratch file
		}
		if names = append(names, shorten(label.Output(f))); !f.Temporary {
			style = term.Bold
		}
	}
	if len(names) > 1 && len(slices.Compact(slices.Clone(names))) == 1 {
		names = []string{strings.TrimSuffix(names[0], ")") + " for each target)"}
	}
	return term.Cell{Text: "-> " + label.List(names, listWidth), Style: style}
}

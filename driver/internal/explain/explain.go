// Package explain says why a plan is as it is: where each target came from,
// where each option went, and what each kind of job is for.
package explain

import (
	"bufio"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// width is the most columns that wrapped text takes.
const width = 116

// Write writes the explanation of a plan, or given a text, only that of the options that contain it.
func Write(w *bufio.Writer, p *planner.Plan, only string, colour term.Colour) {
	w.WriteString(label.Command(p) + "\n")
	if only != "" {
		colour.Section(w, "Options", chosenRows(p, only))
		return
	}
	colour.Section(w, "Targets", targetRows(p))
	colour.Section(w, "Options", optionRows(p))
	colour.Section(w, "Jobs", jobRows(p))
}

// Typed returns an argument as it was typed, with its rule.
func Typed(a *options.Arg) string {
	switch {
	case a.Scope == nil:
		return a.String()
	case a.Scope.IsPattern() || len(a.Scope.Args) > 1:
		return a.String() + " for " + a.Scope.Pattern
	}
	return a.Scope.Flag.String()
}

// written is [Typed] with the file and line that hold the argument.
func written(a *options.Arg) string {
	if a.At.File != "" {
		return Typed(a) + " (" + a.At.String() + ")"
	}
	return Typed(a)
}

// paragraph returns rows that hold a heading and, wrapped beside it, a text.
func paragraph(heading term.Cell, text string, room int) [][]term.Cell {
	var rows [][]term.Cell
	for _, line := range term.Wrap(strings.Split(text, " "), " ", room) {
		rows, heading = append(rows, []term.Cell{heading, {Text: line}}), term.Cell{}
	}
	return rows
}

// A jobKind is equal for the jobs that do the same to different sources.
type jobKind struct {
	tool, files string
	step        planner.Step
	target      options.Target
}

func kindOf(j *planner.Job) jobKind {
	var files []string
	for _, f := range slices.Concat(j.Inputs, j.Outputs) {
		files = append(files, f.Type.String())
	}
	return jobKind{j.Tool(), strings.Join(files, " "), j.Step, j.Target}
}

// jobRows gives a sentence for each kind of job, in the order in which they first run.
func jobRows(p *planner.Plan) [][]term.Cell {
	var rows [][]term.Cell
	told, firstSource := map[string]bool{}, map[jobKind]string{}
	for _, j := range p.Jobs {
		// A sentence may take a pass over the line, so the like jobs of further sources are not asked for theirs.
		kind := kindOf(j)
		if source, seen := firstSource[kind]; seen && source != j.Source {
			continue
		}
		firstSource[kind] = j.Source
		heading := term.Cell{Text: "host " + string(j.Step), Style: term.Cyan}
		if j.Target.Device {
			heading = term.Cell{Text: "device " + string(j.Step), Style: term.Green}
		}
		if sentence := j.Tool() + " " + p.Compiler.Purpose(p, j) + "."; !told[heading.Text+sentence] {
			told[heading.Text+sentence] = true
			rows = append(rows, paragraph(heading, sentence, width-len("  device preprocess  "))...)
		}
	}
	return rows
}

package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compare"
)

// buildDiffText writes nothing if the sides are the same, as diff does.
func buildDiffText(w *bufio.Writer, d *report.BuildDiff, colour term.Colour) {
	if !d.Differs() && len(d.NotCompared) == 0 {
		return
	}
	diffHeading(w, colour, sideTitle(d.Sides[0].Name, d.Sides[0].Compilers...), sideTitle(d.Sides[1].Name, d.Sides[1].Compilers...))
	heading := func(files report.Files, what string) {
		fmt.Fprintf(w, "\n%s\n", colour.Paint(term.Cyan, "@@ "+label.Count(len(files), "file")+spell.Safe(what)))
		Files(w, files, "  ", FilesShown)
	}
	for _, group := range d.Differences[:min(len(d.Differences), AnswersShown)] {
		heading(group.Files, "")
		diffSections(w, group.Report, colour)
	}
	if rest := len(d.Differences) - AnswersShown; rest > 0 {
		fmt.Fprintf(w, "\nand %s; --format=json has them all\n", label.Count(rest, "more difference"))
	}
	for _, side := range d.Sides {
		if files := slices.Clone(side.Only); len(files) > 0 {
			for i, f := range files {
				files[i].Name = f.Path() // a name alone may be one that both builds have
			}
			heading(files, " only in "+side.Name)
		}
	}
	Causes(w, colour, "not compared", d.NotCompared)
	if d.Same > 0 {
		fmt.Fprintf(w, "\n%s the same\n", label.Count(d.Same, "command"))
	}
}

// A buildDiffDocument is a report as docs/diff-builds.schema.json describes it.
type buildDiffDocument struct {
	Version     int              `json:"version"`
	Same        bool             `json:"same"`
	A           jsonSide         `json:"a"`
	B           jsonSide         `json:"b"`
	Unchanged   int              `json:"same_commands"`
	Differences []jsonDifference `json:"differences"`
	Unread      []jsonCause      `json:"not_compared"`
	Ignored     []jsonCause      `json:"passed_over"`
}

type jsonSide struct {
	Name      string   `json:"name"`
	Releases  []string `json:"releases"`
	Compilers []string `json:"compilers"`
	Only      []string `json:"only"`
}

type jsonDifference struct {
	Files   []string             `json:"files"`
	Targets []*compare.Target    `json:"targets"`
	Jobs    []*compare.Job       `json:"jobs"`
	Program []compare.FactChange `json:"program,omitempty"`
}

type jsonCause struct {
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
	Files   []string `json:"files"`
}

func buildDiffJSON(w io.Writer, d *report.BuildDiff, same bool) error {
	side := func(s report.BuildSide) jsonSide {
		return jsonSide{s.Name, append([]string{}, s.Releases...), append([]string{}, s.Compilers...), s.Only.Names()}
	}
	document := buildDiffDocument{1, same, side(d.Sides[0]), side(d.Sides[1]), d.Same, []jsonDifference{}, jsonCauses(d.NotCompared), jsonCauses(d.Ignored)}
	for _, group := range d.Differences {
		document.Differences = append(document.Differences, jsonDifference{group.Files.Names(), group.Targets, group.Jobs, group.Program})
	}
	return term.JSON(w, document)
}

func jsonCauses(causes []*report.Cause) []jsonCause {
	list := make([]jsonCause, len(causes))
	for i, c := range causes {
		list[i] = jsonCause{c.Message, append([]string{}, c.Notes...), c.Files.Names()}
	}
	return list
}

package render

import (
	"bufio"
	"fmt"
	"path"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// Images writes an inventory as text or JSON.
func Images(w *bufio.Writer, all *report.Inventory, format string, colour term.Colour) error {
	if format == "json" {
		return imagesJSON(w, all)
	}
	withImages := 0
	for _, f := range all.Files {
		if len(f.Images) > 0 {
			withImages++
		}
		// The pruning is the answer then, and a package's tables would push it off the screen.
		if f.Error == "" && (all.Without == nil || len(f.Unread) > 0) {
			builtFile(w, f, colour)
		}
	}
	if withImages > 1 || all.Without != nil && withImages > 0 {
		fmt.Fprintf(w, "%s: %s in %s\n", colour.Paint(term.Bold, "total"), label.Count(imageTotal(all.Totals), "image"), label.Count(withImages, "file"))
		imageTable(w, all.Totals, colour)
	}
	switch {
	case len(all.Files) == 0:
		fmt.Fprintf(w, "no GPU images in %s\n", label.Count(all.HostFiles, "file"))
	case all.HostFiles > 0:
		fmt.Fprintf(w, "no GPU images in %s\n", label.Count(all.HostFiles, "other file"))
	}
	if all.Without != nil {
		pruning(w, all.Without, colour)
	}
	return nil
}

func imageTotal(rows []report.ImageCount) (count int) {
	for _, row := range rows {
		count += row.Count
	}
	return count
}

func builtFile(w *bufio.Writer, f report.BuiltFile, colour term.Colour) {
	heading := label.Count(imageTotal(f.Images), "image")
	switch {
	case len(f.Images) == 0 && len(f.Unread) > 0:
		heading = "not read"
	case len(f.Images) == 0:
		heading = "no GPU images"
	case f.Containers > 1:
		heading += fmt.Sprintf(" in %d containers", f.Containers)
	}
	if f.NeededBy != "" {
		heading += ", needed by " + path.Base(f.NeededBy)
	}
	if f.Package != "" {
		heading += ", from " + f.Package
	}
	fmt.Fprintf(w, "%s: %s\n", colour.Paint(term.Bold, spell.Safe(f.Name)), spell.Safe(heading))
	if len(f.Images) > 0 {
		imageTable(w, f.Images, colour)
	}
	if f.IdleContainers > 0 && f.Containers > 1 {
		fmt.Fprintf(w, "  not needed: %s with no kernel, like the one that nvcc's link adds%s\n", label.Count(f.IdleContainers, "container"), onlyIdle(f.Images))
	}
	if len(f.Consumed) > 0 {
		fmt.Fprintf(w, "  not counted: %s that the device link has taken (%s)\n", label.Count(imageTotal(f.Consumed), "relocatable image"), imageTargets(f.Consumed))
	}
	for _, why := range f.Unread {
		if len(f.Images) > 0 {
			why = "not read: " + why
		}
		fmt.Fprintf(w, "  %s\n", colour.Paint(term.Yellow, spell.Safe(why)))
	}
}

func imageTable(w *bufio.Writer, rows []report.ImageCount, colour term.Colour) {
	var heading []term.Cell
	for _, title := range []string{"KIND", "TARGET", "COUNT", "      SIZE", "    STORED"} {
		heading = append(heading, term.Cell{Text: title, Style: term.Bold})
	}
	table := [][]term.Cell{heading}
	for _, row := range rows {
		table = append(table, []term.Cell{
			{Text: string(row.Kind)}, {Text: row.Target, Style: term.Green}, {Text: fmt.Sprintf("%5d", row.Count)},
			{Text: fmt.Sprintf("%10s", label.Bytes(row.Bytes))}, {Text: fmt.Sprintf("%10s", label.Bytes(row.Stored))},
		})
	}
	colour.Table(w, "  ", table)
}

// onlyIdle names the targets that look served, and have no kernel.
func onlyIdle(rows []report.ImageCount) string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row report.ImageCount) bool { return row.Idle < row.Count })
	if len(rows) == 0 {
		return ""
	}
	return "; no other has " + imageTargets(rows)
}

func imageTargets(rows []report.ImageCount) string {
	var names []string
	for _, row := range rows {
		names = append(names, row.Target)
	}
	return spell.Safe(label.List(spell.Distinct(names), 40))
}

func pruning(w *bufio.Writer, p *report.Pruning, colour term.Colour) {
	title := colour.Paint(term.Bold, spell.Safe("without "+label.List(p.Targets, 80)))
	fmt.Fprintf(w, "\n%s: saves %s of the %s that the images take (%.0f%%)\n", title, label.Bytes(p.Saved), label.Bytes(p.Stored), 100*float64(p.Saved)/float64(max(p.Stored, 1)))
	var table [][]term.Cell
	for _, f := range p.Files {
		table = append(table, []term.Cell{{Text: fmt.Sprintf("%10s", label.Bytes(f.Saved))}, {Text: f.Name}})
	}
	colour.Table(w, "  ", table)
	if len(p.GPUs) == 0 {
		w.WriteString("\nno GPU loses its code or falls back to PTX\n")
	}
	for _, section := range [...]struct {
		effect report.Effect
		title  string
		style  term.Style
	}{
		{report.LosesAll, "GPUs that lose their code", term.Red},
		{report.LosesSome, "GPUs that lose some of their code", term.Red},
		{report.FallsBack, "GPUs that fall back to PTX or SPIR-V, which is compiled at load time", term.Yellow},
	} {
		table = nil
		for _, g := range p.GPUs {
			if g.Effect == section.effect {
				table = append(table, effectRow(g, section.style, len(p.Files) > 1))
			}
		}
		colour.Section(w, section.title, table)
	}
}

func effectRow(g report.GPUEffect, style term.Style, nameFiles bool) []term.Cell {
	row := []term.Cell{{Text: g.GPU.String(), Style: style}, {Text: label.Hardware(options.DeviceFor(g.GPU))}}
	if !nameFiles {
		return row
	}
	var names []string
	for _, name := range g.Files {
		names = append(names, path.Base(name))
	}
	return append(row, term.Cell{Text: "in " + label.List(names, 40)})
}

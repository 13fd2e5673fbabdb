package render

import (
	"bufio"
	"io"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// imageDiffText writes nothing if the sides are the same, as diff does.
func imageDiffText(w *bufio.Writer, d *report.ImageDiff, colour term.Colour) {
	if !d.Differs() && len(d.NotCompared) == 0 {
		return
	}
	diffHeading(w, colour, sideTitle(d.Names[0]), sideTitle(d.Names[1]))
	colour.Section(w, "GPUs", gpuChangeRows(d.GPUs))
	var images, only, unread [][]term.Cell
	for _, i := range d.Images {
		images = append(images, []term.Cell{marked(i.Change, i.Target), {Text: string(i.Kind)}, {Text: label.List(i.Files, wordsWidth-30)}})
	}
	colour.Section(w, "Images", images)
	for side, change := range [...]compare.Change{compare.Removed, compare.Added} {
		for _, name := range d.Only[side] {
			only = append(only, []term.Cell{marked(change, name)})
		}
	}
	colour.Section(w, "Files with GPU code", only)
	for _, why := range d.NotCompared {
		unread = append(unread, []term.Cell{{Text: why, Style: term.Yellow}})
	}
	colour.Section(w, "Not compared", unread)
}

// describeGPUChange words a change of service, and gives its sign.
func describeGPUChange(c report.GPUChange) (compare.Change, string) {
	switch {
	case c.After == report.NotServed:
		return compare.Removed, "lost"
	case c.After == report.PartlyServed:
		return compare.Changed, "now served in part"
	case c.Before == report.ServedByCode:
		return compare.Changed, "now compiled at load time"
	case c.Before == report.ServedByJIT:
		return compare.Changed, "now has machine code"
	case c.After == report.ServedByJIT:
		return compare.Added, "gained, compiled at load time"
	}
	return compare.Added, "gained"
}

func gpuChangeRows(changes []report.GPUChange) (rows [][]term.Cell) {
	type group struct {
		heading term.Cell
		names   []string
	}
	var groups label.Groups[string, group]
	for _, sign := range [...]compare.Change{compare.Removed, compare.Added, compare.Changed} {
		for _, c := range changes {
			if change, text := describeGPUChange(c); change == sign {
				g := groups.Get(text, group{heading: marked(change, text)})
				g.names = append(g.names, withProduct(c.GPU))
			}
		}
	}
	for _, g := range groups.Items {
		for _, line := range term.Wrap(g.names, ", ", wordsWidth-35) {
			rows, g.heading = append(rows, []term.Cell{g.heading, {Text: line}}), term.Cell{}
		}
	}
	return rows
}

func withProduct(id gpu.ID) string {
	if products := id.Processor.Products; len(products) > 0 {
		return id.String() + " (" + products[0] + ")"
	}
	return id.String()
}

// imageDiffJSON writes what docs/diff-images.schema.json describes.
func imageDiffJSON(w io.Writer, d *report.ImageDiff, same bool) error {
	type side struct {
		Name string   `json:"name"`
		Only []string `json:"only"`
	}
	type gpuChange struct {
		GPU    string         `json:"gpu"`
		Before report.Service `json:"before"`
		After  report.Service `json:"after"`
	}
	type imageChange struct {
		Change compare.Change    `json:"change"`
		Kind   planner.ImageKind `json:"kind"`
		Target string            `json:"target"`
		Files  []string          `json:"files"`
	}
	gpus, images := []gpuChange{}, []imageChange{}
	for _, c := range d.GPUs {
		gpus = append(gpus, gpuChange{c.GPU.String(), c.Before, c.After})
	}
	for _, c := range d.Images {
		images = append(images, imageChange{c.Change, c.Kind, c.Target, append([]string{}, c.Files...)})
	}
	sideOf := func(i int) side { return side{d.Names[i], append([]string{}, d.Only[i]...)} }
	return term.JSON(w, struct {
		Version     int           `json:"version"`
		Same        bool          `json:"same"`
		A           side          `json:"a"`
		B           side          `json:"b"`
		GPUs        []gpuChange   `json:"gpus"`
		Images      []imageChange `json:"images"`
		NotCompared []string      `json:"not_compared"`
	}{1, same, sideOf(0), sideOf(1), gpus, images, append([]string{}, d.NotCompared...)})
}

package render

import (
	"bufio"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Cover writes the answer of cover as "json", or else as text.
func Cover(w *bufio.Writer, c *report.Cover, format string, colour term.Colour) error {
	if format == "json" {
		return term.JSON(w, newCoverJSON(c))
	}
	for i, list := range c.Lists {
		if i > 0 {
			w.WriteByte('\n')
		}
		coverList(w, list, colour)
	}
	return nil
}

func coverList(w *bufio.Writer, list report.CoverList, colour term.Colour) {
	title := label.Count(len(list.Images), "image") + " for " + vendorTitle(list.Vendor) + "'s GPUs"
	if list.Needs != "" {
		title += ", with " + list.Needs
	}
	w.WriteString(title + "\n")
	var images, notes, spellings [][]term.Cell
	for _, image := range list.Images {
		images = append(images, []term.Cell{
			{Text: image.Name(), Style: term.Green}, {Text: formTitle(image.Arch)},
			{Text: strings.Join(gpuNames(image.GPUs), ", ")}, {Text: image.Why, Style: term.Faint},
		})
	}
	for _, note := range list.Notes {
		notes = append(notes, []term.Cell{{Text: note}})
	}
	for _, s := range list.Spellings {
		name := s.Name
		if !s.Gaps.Has(options.Missing) {
			spellings, name = append(spellings, []term.Cell{{Text: name, Style: term.Cyan}, {Text: s.Text}}), ""
		}
		for _, group := range s.Gaps.Grouped() {
			if name == "" || group.Has(options.Missing) {
				spellings = append(spellings, []term.Cell{{Text: name, Style: term.Cyan}, {Text: "(" + group.String() + ")", Style: term.Yellow}})
			}
		}
	}
	colour.Section(w, "Images", images)
	colour.Section(w, "Notes", notes)
	colour.Section(w, "Spellings", spellings)
}

func vendorTitle(v gpu.Vendor) string { return strings.ToUpper(string(v)) }

func formTitle(a options.Arch) string {
	if a.ID.Processor.SPIRV {
		return "SPIR-V"
	}
	return [...]string{options.MachineCode: "machine code", options.PTX: "PTX", options.LTO: "LTO code"}[a.Form]
}

func gpuNames(gpus []report.NamedGPU) []string {
	names := []string{}
	for _, g := range gpus {
		names = append(names, g.Name)
	}
	return spell.Distinct(names)
}

// coverJSON is the document that docs/cover.schema.json describes.
type coverJSON struct {
	Version     int                 `json:"version"`
	Images      []coverImageJSON    `json:"images"`
	Spellings   map[string]string   `json:"spellings"`
	Gaps        map[string][]string `json:"gaps"`
	Needs       []string            `json:"needs"`
	Notes       []string            `json:"notes"`
	Diagnostics []saved.Diagnostic  `json:"diagnostics"`
}

type coverImageJSON struct {
	Kind   planner.ImageKind `json:"kind"`
	Target string            `json:"target"`
	Vendor gpu.Vendor        `json:"vendor"`
	GPUs   []string          `json:"gpus"`
	Why    string            `json:"why"`
}

func newCoverJSON(c *report.Cover) *coverJSON {
	d := &coverJSON{
		Version: 1, Images: []coverImageJSON{}, Spellings: map[string]string{}, Gaps: map[string][]string{},
		Needs: []string{}, Notes: []string{}, Diagnostics: saved.Diagnostics(c.Diagnostics),
	}
	for _, list := range c.Lists {
		for _, image := range list.Images {
			kind := planner.Code
			if image.Form == options.PTX {
				kind = planner.PTX
			}
			d.Images = append(d.Images, coverImageJSON{kind, image.Name(), list.Vendor, gpuNames(image.GPUs), image.Why})
		}
		if d.Notes = append(d.Notes, list.Notes...); list.Needs != "" {
			d.Needs = append(d.Needs, list.Needs)
		}
		for _, s := range list.Spellings {
			key := s.Name
			if len(c.Lists) > 1 {
				key += "-" + string(list.Vendor)
			}
			if !s.Gaps.Has(options.Missing) {
				d.Spellings[key] = s.Value
			}
			if len(s.Gaps) > 0 {
				d.Gaps[key] = spell.Names(s.Gaps.Grouped())
			}
		}
	}
	return d
}

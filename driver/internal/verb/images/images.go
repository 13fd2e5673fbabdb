// Package images counts the GPU images in built files.
package images

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Summary is a file as docs/images.schema.json describes it.
type Summary struct {
	File       string   `json:"file"`
	Images     []Row    `json:"images"`
	Containers int      `json:"containers"`
	Idle       int      `json:"idle_containers"`
	Consumed   []Row    `json:"consumed"`
	Unread     []string `json:"unread"`
	Error      string   `json:"error,omitempty"`
}

// A Row counts the images of one kind and target.
type Row struct {
	Kind   planner.ImageKind `json:"kind"`
	Target string            `json:"target"`
	Count  int               `json:"count"`
	Bytes  uint64            `json:"bytes"`
	Idle   int               `json:"idle"`

	place int // of its processor in the GPU table
}

// Of counts the images of each file of a subject.
func Of(s *subject.Subject) ([]Summary, error) {
	if s.Files == nil {
		return nil, s.Refuse("images")
	}
	contents, err := s.Files.Read()
	if err != nil {
		return nil, err
	}
	var all []Summary
	for _, f := range contents.Files {
		all = append(all, summarize(f))
	}
	return all, nil
}

func summarize(f files.File) Summary {
	name, err := f.Name, f.Err
	if err != nil {
		return Summary{File: name, Images: []Row{}, Consumed: []Row{}, Unread: []string{}, Error: err.Error()}
	}
	s := Summary{File: name, Images: rows(f.Images), Consumed: rows(f.Consumed), Unread: append([]string{}, f.Unread...)}
	seen := map[string]bool{}
	for _, i := range f.Images {
		if !seen[i.Source] && i.Idle {
			s.Idle++
		}
		seen[i.Source] = true
	}
	s.Containers = len(seen)
	return s
}

var kindOrder = []planner.ImageKind{planner.Code, planner.PTX, planner.SPIRV, planner.Bitcode, planner.LTO}

func rows(images []binary.Image) []Row {
	list, places, processors := []Row{}, map[Row]int{}, gpu.All()
	for _, i := range images {
		row := Row{Kind: i.Kind, Target: i.String()}
		n, ok := places[row]
		if !ok {
			n, places[row] = len(list), len(list)
			row.place = slices.Index(processors, i.Target.ID.Processor)
			list = append(list, row)
		}
		list[n].Count++
		list[n].Bytes += i.Bytes
		if i.Idle {
			list[n].Idle++
		}
	}
	slices.SortFunc(list, func(a, b Row) int {
		// As a number without a sign, the -1 of an unlisted processor is last.
		return cmp.Or(slices.Index(kindOrder, a.Kind)-slices.Index(kindOrder, b.Kind), cmp.Compare(uint(a.place), uint(b.place)), cmp.Compare(a.Target, b.Target))
	})
	return list
}

func total(rows []Row) (count int) {
	for _, row := range rows {
		count += row.Count
	}
	return count
}

// Text writes a file's heading and its table.
func (s Summary) Text(w *bufio.Writer, colour term.Colour) {
	heading := label.Count(total(s.Images), "image")
	switch {
	case len(s.Images) == 0 && len(s.Unread) > 0:
		heading = "not read"
	case len(s.Images) == 0:
		heading = "no GPU images"
	case s.Containers > 1:
		heading += fmt.Sprintf(" in %d containers", s.Containers)
	}
	fmt.Fprintf(w, "%s: %s\n", colour.Paint(term.Bold, spell.Safe(s.File)), heading)
	if len(s.Images) > 0 {
		table := [][]term.Cell{{{Text: "KIND", Style: term.Bold}, {Text: "TARGET", Style: term.Bold}, {Text: "COUNT", Style: term.Bold}, {Text: "      SIZE", Style: term.Bold}}}
		for _, row := range s.Images {
			table = append(table, []term.Cell{
				{Text: string(row.Kind)}, {Text: row.Target, Style: term.Green}, {Text: fmt.Sprintf("%5d", row.Count)}, {Text: fmt.Sprintf("%10s", size(row.Bytes))},
			})
		}
		colour.Table(w, "  ", table)
	}
	if s.Idle > 0 && s.Containers > 1 {
		fmt.Fprintf(w, "  not needed: %s with no kernel, like the one that nvcc's link adds%s\n", label.Count(s.Idle, "container"), onlyIdle(s.Images))
	}
	if len(s.Consumed) > 0 {
		fmt.Fprintf(w, "  not counted: %s that the device link has taken (%s)\n", label.Count(total(s.Consumed), "relocatable image"), targetList(s.Consumed))
	}
	for _, why := range s.Unread {
		if len(s.Images) > 0 {
			why = "not read: " + why
		}
		fmt.Fprintf(w, "  %s\n", colour.Paint(term.Yellow, spell.Safe(why)))
	}
}

// onlyIdle names the targets that look served, and have no kernel.
func onlyIdle(rows []Row) string {
	if rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Idle < row.Count }); len(rows) == 0 {
		return ""
	}
	return "; no other has " + targetList(rows)
}

func targetList(rows []Row) string {
	var names []string
	for _, row := range rows {
		names = append(names, row.Target)
	}
	return spell.Safe(label.List(spell.Distinct(names), 40))
}

func size(bytes uint64) string {
	if bytes < 1024 {
		return strconv.FormatUint(bytes, 10) + " B"
	}
	amount, units := float64(bytes)/1024, "KMGTPE"
	for ; amount >= 1024; units = units[1:] {
		amount /= 1024
	}
	return fmt.Sprintf("%.1f %ciB", amount, units[0])
}

// JSON writes files as a JSON document.
func JSON(w io.Writer, files []Summary) error {
	return term.JSON(w, struct {
		Version int       `json:"version"`
		Files   []Summary `json:"files"`
	}{1, files})
}

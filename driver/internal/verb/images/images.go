// Package images counts the GPU images in built files, and says what dropping some would do.
package images

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Of counts the images of each file of a subject. without lists the targets to try dropping, and may be empty.
func Of(s *subject.Subject, without string) (*report.Inventory, error) {
	if s.Files == nil {
		return nil, s.Refuse("images")
	}
	dropped, err := parseTargets(without)
	if err != nil {
		return nil, err
	}
	contents := s.Files.List()
	all := &report.Inventory{HostFiles: contents.Plain}
	var totals counter
	for _, f := range contents.Files {
		file := describe(f)
		if file.Error != "" || len(file.Unread) > 0 {
			all.Status = report.Unknown
		}
		if f.Err != nil {
			all.Diagnostics = append(all.Diagnostics, cannotRead(f, s.Files.Config)...)
		} else {
			totals.add(f.Images)
		}
		all.Files = append(all.Files, file)
	}
	all.Totals = totals.sorted()
	if len(dropped) == 0 {
		return all, nil
	}
	return all, prune(all, slices.DeleteFunc(contents.Files, func(f files.File) bool { return f.Err != nil }), dropped)
}

// cannotRead words a file's error. For text that another verb takes, it names that verb.
func cannotRead(f files.File, c input.Config) []diag.Diagnostic {
	if info, err := fs.Stat(c.FS(), f.Name); errors.Is(f.Err, binary.ErrUnknownFormat) && err == nil && info.Mode().IsRegular() {
		c.As = ""
		if s, err := subject.Open([]string{f.Name}, c); err == nil {
			defer s.Close()
			if s.Files == nil && s.Kind != subject.Command && !s.IsOnlyText() {
				return s.Refuse("images").Diagnostics
			}
		}
	}
	return []diag.Diagnostic{{Severity: diag.Error, Message: input.CannotRead(f.Name, f.Err).Error()}}
}

func describe(f files.File) report.BuiltFile {
	file := report.BuiltFile{Name: f.Name, Package: f.Owner, NeededBy: f.Program}
	if f.Err != nil {
		file.Error = f.Err.Error()
		return file
	}
	file.Images, file.Consumed, file.Unread = count(f.Images), count(f.Consumed), slices.Clone(f.Unread)
	for _, m := range f.Missing {
		file.Unread = append(file.Unread, fmt.Sprintf("it needs %s, which the loader would not find; set LD_LIBRARY_PATH as for a real run", m.Name))
	}
	busy := map[string]bool{}
	for _, i := range f.Images {
		busy[i.Source] = busy[i.Source] || !i.Idle
	}
	for _, isBusy := range busy {
		if !isBusy {
			file.IdleContainers++
		}
	}
	file.Containers = len(busy)
	return file
}

func count(images []binary.Image) []report.ImageCount {
	var c counter
	c.add(images)
	return c.sorted()
}

// A counter sums images by kind and target.
type counter struct {
	rows   []row
	places map[[2]string]int
}

type row struct {
	report.ImageCount
	place int // of its processor in the GPU table
}

func (c *counter) add(images []binary.Image) {
	if c.places == nil {
		c.places = map[[2]string]int{}
	}
	for _, i := range images {
		key := [2]string{string(i.Kind), i.String()}
		n, ok := c.places[key]
		if !ok {
			n, c.places[key] = len(c.rows), len(c.rows)
			c.rows = append(c.rows, row{report.ImageCount{Kind: i.Kind, Target: key[1]}, slices.Index(gpu.All(), i.Target.ID.Processor)})
		}
		r := &c.rows[n]
		r.Count, r.Bytes, r.Stored = r.Count+1, r.Bytes+i.Bytes, r.Stored+i.Stored
		if i.Idle {
			r.Idle++
		}
	}
}

var kindOrder = []planner.ImageKind{planner.Code, planner.PTX, planner.SPIRV, planner.Bitcode, planner.LTO}

func (c *counter) sorted() (counts []report.ImageCount) {
	// As a number without a sign, the -1 of an unlisted kind or processor is last.
	kind := func(r row) uint { return uint(slices.Index(kindOrder, r.Kind)) }
	slices.SortFunc(c.rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(kind(a), kind(b)), cmp.Compare(uint(a.place), uint(b.place)), cmp.Compare(a.Target, b.Target))
	})
	for _, r := range c.rows {
		counts = append(counts, r.ImageCount)
	}
	return counts
}

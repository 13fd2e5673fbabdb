package diff

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// filesOf returns the files to compare on each side. The libraries that a file needs count if both
// sides are single files, or if it has no GPU code itself: a command or a package does not show what it needs.
func filesOf(subjects [2]*subject.Subject, d *report.Diff) (found [2][]files.File) {
	for i, s := range subjects {
		if s.Files != nil {
			found[i] = s.Files.Read().Files
		}
	}
	var missing [2][]string
	bothNamed := slices.ContainsFunc(found[0], isNamed) && slices.ContainsFunc(found[1], isNamed)
	for i := range found {
		if !bothNamed && slices.ContainsFunc(found[i], func(f files.File) bool { return !isNeeded(f) && hasCode(f) }) {
			found[i] = slices.DeleteFunc(found[i], isNeeded)
			continue
		}
		for _, f := range found[i] {
			for _, m := range f.Missing {
				missing[i] = append(missing[i], m.Name)
			}
		}
	}
	for i, names := range missing {
		for _, name := range names {
			// A library that both sides leave to the machine is no difference between them.
			if !slices.Contains(missing[1-i], name) || !slices.ContainsFunc(found[i], hasCode) {
				d.Images.NotCompared = append(d.Images.NotCompared, fmt.Sprintf("%s: it needs %s, which the loader would not find; set LD_LIBRARY_PATH as for a real run", subjects[i].Name, name))
			} else if i == 0 {
				d.Diagnostics = append(d.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: "both sides need " + name + ", which the loader would not find; this assumes that they get the same one"})
			}
		}
	}
	return found
}

func isNamed(f files.File) bool  { return f.Origin == files.Named }
func isNeeded(f files.File) bool { return f.Origin == files.Needed }
func hasCode(f files.File) bool  { return len(f.Code().Sets) > 0 }

func partsOfFiles(found []files.File, d *report.ImageDiff) (parts []part) {
	for _, f := range found {
		if f.Err != nil {
			d.NotCompared = append(d.NotCompared, input.CannotRead(f.Name, f.Err).Error())
		}
		p := part{f.Path, f.Path, f.Code()}
		switch f.Origin {
		case files.Named:
			p.key = "(the named file)"
		case files.Needed:
			p.key = filepath.Base(f.Path)
		}
		parts = append(parts, p)
	}
	return parts
}

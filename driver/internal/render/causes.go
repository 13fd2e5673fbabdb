package render

import (
	"bufio"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

// A verb that answers for a whole build names so many files of each answer, and
// so many answers of each kind.
const (
	FilesShown   = 2
	AnswersShown = 12
)

// Files names the first few files, one a line, and counts the others.
func Files(w *bufio.Writer, files report.Files, indent string, shown int) {
	for _, f := range files[:min(len(files), shown)] {
		fmt.Fprintf(w, "%sin %s", indent, spell.Safe(f.Name))
		if f.Line > 0 {
			fmt.Fprintf(w, " (line %d of the log)", f.Line)
		}
		w.WriteByte('\n')
	}
	if rest := len(files) - shown; rest > 0 {
		fmt.Fprintf(w, "%sand %s\n", indent, label.Count(rest, "more file"))
	}
}

// Cause writes a cause after a title, with its notes and its first few files.
func Cause(w *bufio.Writer, c *report.Cause, colour term.Colour, title string, shown int) {
	fmt.Fprintf(w, "\n%s %s\n", title, colour.Paint(term.Bold, spell.Safe(c.Message)))
	for _, note := range c.Notes {
		fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Cyan, "note:"), spell.Safe(note))
	}
	Files(w, c.Files, "  ", shown)
}

// Causes writes the first causes under one title, each with its count of files.
func Causes(w *bufio.Writer, colour term.Colour, title string, causes []*report.Cause) {
	for _, c := range causes[:min(len(causes), AnswersShown)] {
		Cause(w, c, colour, colour.Paint(term.Magenta, label.Count(len(c.Files), "file")+" "+title+":"), FilesShown)
	}
	if rest := len(causes) - AnswersShown; rest > 0 {
		fmt.Fprintf(w, "\nand %s; 'offdrv check' lists them\n", label.Count(rest, "more cause"))
	}
}

package render

import (
	"bufio"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// Failures writes what went wrong in a log: the command, the cause and the fix. A blank line follows each.
func Failures(w *bufio.Writer, failures []report.Failure, colour term.Colour) {
	field := func(name, text string) {
		fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Cyan, fmt.Sprintf("%-8s", name+":")), spell.Safe(text))
	}
	for _, f := range failures {
		title, times := "A program fails", ""
		if f.Stops {
			title = "The build fails"
		}
		if f.Count > 1 {
			times = fmt.Sprintf(" (%d times in all)", f.Count)
		}
		fmt.Fprintf(w, "%s %s\n", colour.Paint(term.Red, fmt.Sprintf("%s at line %d%s:", title, f.Line, times)), colour.Paint(term.Bold, spell.Safe(f.Message)))
		if f.Command != nil {
			field("command", fmt.Sprintf("%s (line %d)", shortCommand(f), f.CommandLine))
		}
		field("cause", f.Cause)
		for _, fix := range f.Fixes {
			field("fix", fix)
		}
		w.WriteByte('\n')
	}
}

// shortCommand returns a failed command. A long one is cut down to its first words and its source.
func shortCommand(f report.Failure) string {
	const maxLength = 200
	length := 0
	for i, word := range f.Command {
		if length += len(word) + 1; length > maxLength {
			return diag.Shell(f.Command[:min(i, 1)]...) + " ... " + diag.Shell(f.File)
		}
	}
	return diag.Shell(f.Command...)
}

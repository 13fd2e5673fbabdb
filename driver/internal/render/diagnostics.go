package render

import (
	"fmt"
	"io"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// Diagnostics writes each diagnostic on a line, followed by its notes.
func Diagnostics(w io.Writer, list []diag.Diagnostic, colour term.Colour) {
	for _, d := range list {
		if d.Severity == diag.Note {
			note(w, d.Message, colour)
			continue
		}
		style := term.Magenta
		if d.Severity == diag.Error {
			style = term.Red
		}
		fmt.Fprintf(w, "offdrv: %s %s\n", colour.Paint(style, string(d.Severity)+":"), colour.Paint(term.Bold, spell.Safe(d.Text())))
		for _, text := range d.Notes {
			note(w, text, colour)
		}
	}
}

func note(w io.Writer, text string, colour term.Colour) {
	fmt.Fprintf(w, "offdrv: %s %s\n", colour.Paint(term.Cyan, "note:"), spell.Safe(text))
}

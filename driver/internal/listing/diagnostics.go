package listing

import (
	"fmt"
	"io"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options/diag"
)

// Diagnostics writes each diagnostic on a line, followed by its notes.
func Diagnostics(w io.Writer, list []diag.Diagnostic, colour term.Colour) {
	for _, d := range list {
		style := term.Magenta
		if d.Severity == diag.Error {
			style = term.Red
		}
		fmt.Fprintf(w, "offdrv: %s %s\n", colour.Paint(style, string(d.Severity)+":"), colour.Paint(term.Bold, term.Safe(d.Text())))
		for _, note := range d.Notes {
			Note(w, note, colour)
		}
	}
}

// Note writes one note.
func Note(w io.Writer, text string, colour term.Colour) {
	fmt.Fprintf(w, "offdrv: %s %s\n", colour.Paint(term.Cyan, "note:"), term.Safe(text))
}

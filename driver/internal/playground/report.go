package playground

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/diag"
)

// A Report is a view that shows what a verb prints.
type Report struct {
	Title       string       `json:"title,omitempty"`
	Subject     string       `json:"drawing,omitempty"` // the release, command or GPU that was asked about
	Choices     []Choice     `json:"choices,omitempty"` // others to ask about
	Named       bool         `json:"named,omitempty"`   // the line itself names the Subject
	Copies      bool         `json:"copies,omitempty"`  // the text is worth a button that copies it
	Matrix      *Matrix      `json:"matrix,omitempty"`
	Sizes       []Size       `json:"sizes,omitempty"`
	Spellings   []Spelling   `json:"spellings,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Text        []Span       `json:"text,omitempty"`
	Cut         string       `json:"cut,omitempty"` // says that the text is not whole
}

// A Span is text in one of the terminal's styles.
type Span struct {
	Text  string `json:"text"`
	Style string `json:"style,omitempty"`
}

// inColour makes a verb mark its text with the escapes that [Report.print] reads.
const inColour term.Colour = true

var styles = map[term.Style]string{
	term.Bold: "bold", term.Faint: "faint", term.Red: "red", term.Green: "green",
	term.Yellow: "yellow", term.Magenta: "magenta", term.Cyan: "cyan",
}

// report returns a verb's answer, less the diagnostics that the page shows already.
func (r *request) report(a *call.Answer) *Report {
	shown := new(Report)
	var failure []diag.Diagnostic
	shown.print(func(w *bufio.Writer) {
		if err := a.WriteSafely(w, inColour); err != nil {
			failure = call.Failure(err).Diagnostics
		}
	})
	// A verb that streams has all its diagnostics only now.
	isShown := func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(r.diagnostics, func(shown diag.Diagnostic) bool { return shown.Message == d.Message })
	}
	shown.Diagnostics = diagnostics(slices.DeleteFunc(slices.Concat(a.Diagnostics, failure), isShown))
	return shown
}

// print fills the report's text with what a function writes for a terminal.
func (r *Report) print(write func(*bufio.Writer)) *Report {
	var out boundedText
	w := bufio.NewWriter(&out)
	write(w)
	w.Flush()
	text := out.text.String()
	if out.full {
		text = text[:max(strings.LastIndexByte(text, '\n')+1, 0)]
		r.Cut = fmt.Sprintf("The page holds only the lines of the first %d KiB. The offdrv program prints them all.", maxText>>10)
	}
	// The verbs escape users' text, so every escape character here starts a style.
	for i, piece := range strings.Split(text, "\x1b[") {
		var style string
		if i > 0 {
			style, piece, _ = strings.Cut(piece, "m")
		}
		if piece != "" {
			r.Text = append(r.Text, Span{piece, styles[term.Style(style)]})
		}
	}
	return r
}

// boundedText keeps the start of what is written to it.
type boundedText struct {
	text strings.Builder
	full bool
}

func (b *boundedText) Write(data []byte) (int, error) {
	kept, more := first(data, maxText-b.text.Len())
	b.text.Write(kept)
	b.full = b.full || more > 0
	return len(data), nil
}

package playground

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// A plan may have a million jobs, and a page that drew them would freeze. These
// bound what an answer holds, and each cut is told.
const (
	maxJobs     = 500
	maxLanes    = 100
	maxOptions  = 300
	maxPieces   = 2000 // of one command
	maxWords    = 40   // that one option became in one job
	maxMessages = 30
	maxName     = 200 // bytes
	maxSentence = 2000
	maxText     = 400 << 10
)

// clip makes a user's text fit to show: bounded, and with no character that
// hides or reorders its neighbours.
func clip(text string, most int) string {
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return spell.Safe(text)
}

// first returns the first items of a list, and how many it leaves out.
func first[T any](list []T, most int) ([]T, int) {
	n := min(len(list), most)
	return list[:n], len(list) - n
}

// sentences returns texts fit to show.
func sentences(texts []string) []string {
	texts, more := first(texts, maxMessages)
	var list []string
	for _, text := range texts {
		list = append(list, clip(text, maxSentence))
	}
	if more > 0 {
		list = append(list, fmt.Sprintf("and %d more", more))
	}
	return list
}

// A Diagnostic is an error or a warning, or a note of the page's own.
type Diagnostic struct {
	Severity diag.Severity `json:"severity"`
	Text     string        `json:"text"`
	Notes    []string      `json:"notes,omitempty"`
}

const remark diag.Severity = "note"

func diagnostics(all []diag.Diagnostic) []Diagnostic {
	all, more := first(all, maxMessages)
	var list []Diagnostic
	for _, d := range all {
		list = append(list, Diagnostic{d.Severity, clip(d.Text(), maxSentence), sentences(d.Notes)})
	}
	if more > 0 {
		list = append(list, Diagnostic{Severity: remark, Text: "the page leaves out " + label.Count(more, "more message")})
	}
	return list
}

func failure(err error) []diag.Diagnostic {
	return []diag.Diagnostic{{Severity: diag.Error, Message: err.Error()}}
}

// A Report is a view that shows what a verb prints.
type Report struct {
	Title       string       `json:"title,omitempty"`
	Subject     string       `json:"drawing,omitempty"` // the release, command or GPU that was asked about
	Choices     []Choice     `json:"choices,omitempty"` // others to ask about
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

package playground

import (
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// A plan may have a million jobs, and a page that drew them would freeze. These
// bound what an answer holds, and each cut is told.
const (
	maxCommands = 200
	maxFiles    = 300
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
func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return spell.Safe(text)
}

// first returns the first items of a list, and how many it leaves out.
func first[T any](list []T, limit int) ([]T, int) {
	n := min(len(list), limit)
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

func diagnostics(all []diag.Diagnostic) []Diagnostic {
	all, more := first(all, maxMessages)
	var list []Diagnostic
	for _, d := range all {
		list = append(list, Diagnostic{d.Severity, clip(d.Text(), maxSentence), sentences(d.Notes)})
	}
	if more > 0 {
		list = append(list, Diagnostic{Severity: diag.Note, Text: "the page leaves out " + label.Count(more, "more message")})
	}
	return list
}

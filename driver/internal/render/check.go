package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// Audit writes the answer of check as text, JSON or SARIF. SARIF names files relative to the root folder.
func Audit(w *bufio.Writer, r *report.Audit, format, root string, colour term.Colour) error {
	switch format {
	case "json":
		return auditJSON(w, r)
	case "sarif":
		return auditSARIF(w, r, root)
	}
	auditText(w, r, colour)
	return nil
}

// auditText writes the summary, and then each finding with its first few files.
func auditText(w *bufio.Writer, r *report.Audit, colour term.Colour) {
	Failures(w, r.Failures, colour)
	auditSummary(w, r, colour)
	for _, f := range r.Findings {
		writeFinding(w, f, colour, term.Magenta)
	}
	for _, f := range r.Unmodelled {
		writeFinding(w, f, colour, term.Faint)
	}
	verdict := colour.Paint(term.Red, label.Count(len(r.Findings), "finding"))
	if len(r.Failures) > 0 {
		verdict = colour.Paint(term.Red, label.Count(len(r.Failures), "failure")+" in the log") + ", and " + label.Count(len(r.Findings), "finding")
	}
	switch r.Status {
	case report.Yes:
		verdict = colour.Paint(term.Green, "no findings")
	case report.Unknown:
		verdict = colour.Paint(term.Yellow, "unknown") + ": no mistake was found, but not all GPU code was understood"
	}
	if skipped := skippedCommands(r); skipped > 0 {
		verdict += fmt.Sprintf("; %s not checked", label.Count(skipped, "command"))
	}
	fmt.Fprintf(w, "\n%s\n", verdict)
}

func skippedCommands(r *report.Audit) int {
	return r.Commands - r.Offload - r.HostOnly - r.Links - r.Other - r.Refused
}

func deviceCompiles(r *report.Audit) int {
	total := 0
	for _, b := range r.Builds {
		total += b.Compiles
	}
	return total
}

func auditSummary(w *bufio.Writer, r *report.Audit, colour term.Colour) {
	fmt.Fprintln(w, colour.Paint(term.Bold, label.Count(r.Commands, "command")+", "+label.Count(deviceCompiles(r), "device compilation"))+plannedAs(r))
	var rows [][]term.Cell
	add := func(commands int, what string, detail term.Cell) {
		if commands > 0 {
			number := fmt.Sprintf("%*d", len(strconv.Itoa(r.Commands)), commands)
			rows = append(rows, []term.Cell{{Text: number}, {Text: what}, detail})
		}
	}
	for _, b := range r.Builds {
		add(b.Commands, b.Model.Title(), term.Cell{Text: strings.Join(b.Targets, ", "), Style: term.Green})
	}
	add(r.HostOnly, "host only", term.Cell{})
	add(r.Links, "link", term.Cell{})
	add(r.Other, "no compiler", term.Cell{})
	add(r.Refused, "refused", term.Cell{})
	for _, s := range r.Skipped {
		add(s.Commands, "skipped", term.Cell{Text: s.Compiler + ", which offdrv cannot plan"})
	}
	colour.Table(w, "  ", rows)
	for _, u := range r.Upgrades {
		fmt.Fprintf(w, "  %s an upgrade to %s breaks %s: it drops %s\n", colour.Paint(term.Cyan, "note:"),
			u.Release.Title(), label.Count(u.Commands, "command"), strings.Join(u.Targets, ", "))
	}
}

// plannedAs says which compilers the GPU code was planned for.
func plannedAs(r *report.Audit) string {
	if len(r.Releases) == 0 {
		return ""
	}
	var names []string
	for _, u := range r.Releases {
		names = append(names, releaseUseTitle(u))
	}
	if last := len(names) - 1; last > 0 {
		return ", as " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return ", as " + names[0]
}

func releaseUseTitle(u *report.ReleaseUse) string {
	switch title := u.Release.Title(); {
	case u.Fork != "" && u.Assumed:
		return u.Fork + " (approximated by " + title + ", assumed)"
	case u.Fork != "":
		return u.Fork + " (approximated by " + title + ")"
	case u.Assumed:
		return title + " (assumed)"
	default:
		return title
	}
}

func writeFinding(w *bufio.Writer, f *report.Finding, colour term.Colour, style term.Style) {
	const filesShown = 5
	Cause(w, &f.Cause, colour, colour.Paint(style, string(f.Code)+":"), filesShown)
}

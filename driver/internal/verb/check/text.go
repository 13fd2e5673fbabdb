package check

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/spell"
)

// filesShown is how many of a finding's files the text names.
const filesShown = 5

// Text writes the summary, and then each finding with its first few files.
func (r *Report) Text(w *bufio.Writer, colour term.Colour) {
	r.writeSummary(w, colour)
	for _, f := range r.Findings {
		f.write(w, colour, term.Magenta)
	}
	for _, f := range r.Unmodelled {
		f.write(w, colour, term.Faint)
	}
	verdict := colour.Paint(term.Red, label.Count(len(r.Findings), "finding"))
	if len(r.Findings) == 0 {
		verdict = colour.Paint(term.Green, "no findings")
	}
	if skipped := r.skipped(); skipped > 0 {
		verdict += fmt.Sprintf("; %s not checked", label.Count(skipped, "command"))
	}
	fmt.Fprintf(w, "\n%s\n", verdict)
}

func (r *Report) skipped() int {
	return r.Commands - r.Offload - r.HostOnly - r.Links - r.Other - r.Refused
}

func (r *Report) compiles() int {
	total := 0
	for _, b := range r.Builds {
		total += b.Compiles
	}
	return total
}

func (r *Report) writeSummary(w *bufio.Writer, colour term.Colour) {
	fmt.Fprintln(w, colour.Paint(term.Bold, label.Count(r.Commands, "command")+", "+label.Count(r.compiles(), "device compilation"))+r.releases())
	var rows [][]term.Cell
	add := func(commands int, what string, detail term.Cell) {
		if commands > 0 {
			number := fmt.Sprintf("%*d", len(strconv.Itoa(r.Commands)), commands)
			rows = append(rows, []term.Cell{{Text: number}, {Text: what}, detail})
		}
	}
	for _, b := range r.Builds {
		add(b.Commands, b.Model.Title(), term.Cell{Text: b.Targets, Style: term.Green})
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

// releases says which compilers the GPU code was planned for.
func (r *Report) releases() string {
	if len(r.Releases) == 0 {
		return ""
	}
	names := spell.Names(r.Releases)
	if last := len(names) - 1; last > 0 {
		return ", as " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return ", as " + names[0]
}

func (u *Use) String() string {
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

func (f *Finding) write(w *bufio.Writer, colour term.Colour, style term.Style) {
	render.Cause(w, &f.Cause, colour, colour.Paint(style, string(f.Code)+":"), filesShown)
}

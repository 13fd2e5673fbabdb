package render

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// These limits keep the answer for a whole environment on one screen.
const (
	librariesShown = 36
	reasonsShown   = 3 // for each GPU, under a table
)

// isOneFile reports whether a verdict is about a single file that the user named.
func isOneFile(v *report.Verdict) bool {
	parts := v.GPUs[0].Parts
	return len(parts) == 0 || len(parts) == 1 && !parts[0].Found
}

// files writes a line for each file with GPU code, the worst first.
func (p verdictPrinter) files(v *report.Verdict) {
	if len(v.GPUs) == 1 {
		p.libraryList(v.GPUs[0])
	} else {
		p.libraryTable(v.GPUs)
		VerdictSummary(p.Writer, v, p.Colour)
	}
	count := label.Count(len(v.GPUs[0].Parts), "file") + " with GPU code"
	if slices.ContainsFunc(v.GPUs[0].Parts, func(part report.Part) bool { return part.Outcome == report.Undecided }) {
		count = label.Count(len(v.GPUs[0].Parts), "file") + " that may have GPU code"
	}
	if v.HostFiles > 0 {
		count += fmt.Sprintf(", and %d with none", v.HostFiles)
	}
	fmt.Fprintf(p, "\n%s; ask about one file for the details\n", count)
}

func (p verdictPrinter) libraryList(g report.GPUVerdict) {
	p.heading(g)
	var rows [][]term.Cell
	var rest []report.Outcome
	for i, part := range g.Parts {
		if i >= librariesShown {
			rest = append(rest, part.Outcome)
			continue
		}
		rows = append(rows, []term.Cell{{Text: part.Outcome.String(), Style: outcomeStyle(part.Outcome)}, {Text: shortened(part.Short)}, {Text: reasonWithOwner(part)}})
	}
	p.Table(p.Writer, "  ", rows)
	p.notShown(rest)
	p.firstFixes(g.Parts)
	p.driverOfAll(g)
}

// driverOfAll names the driver, unless something else must change first.
func (p verdictPrinter) driverOfAll(g report.GPUVerdict) {
	if g.Outcome.Status() != report.No {
		p.driver("  ", g.Driver)
	}
}

func (p verdictPrinter) firstFixes(parts []report.Part) {
	var fixes []string
	for _, part := range parts {
		if part.Fix != "" && len(fixes) < reasonsShown && !slices.Contains(fixes, part.Fix) {
			fixes = append(fixes, part.Fix)
		}
	}
	p.labelled("  ", "fix:", fixes...)
}

// shortened keeps one long path from pushing a whole column aside. The end tells the most.
func shortened(path string) string {
	const maxWidth = 72
	if letters := []rune(path); len(letters) > maxWidth {
		return "..." + string(letters[len(letters)-maxWidth+3:])
	}
	return path
}

// reasonWithOwner also names the package to replace, if the file does not run.
func reasonWithOwner(part report.Part) string {
	if part.Package == "" || part.Outcome == report.Runs {
		return part.Reason
	}
	return part.Reason + "; from " + part.Package
}

// notShown counts the files that are left out, by their verdicts.
func (p verdictPrinter) notShown(outcomes []report.Outcome) {
	var counts [report.Fails + 1]int
	for _, o := range outcomes {
		counts[o]++
	}
	var words []string
	for o, n := range slices.Backward(counts[:]) {
		if n > 0 {
			words = append(words, fmt.Sprintf("%s: %d", report.Outcome(o), n))
		}
	}
	if len(outcomes) > 0 {
		fmt.Fprintf(p, "  and %s (%s); --format=json lists them\n", label.Count(len(outcomes), "more file"), strings.Join(words, ", "))
	}
}

// A libraryRow is one file, with the verdict of each GPU.
type libraryRow struct {
	part  report.Part
	worst report.Outcome
	cells []term.Cell
}

func libraryRows(gpus []report.GPUVerdict) []*libraryRow {
	var rows label.Groups[string, libraryRow]
	for _, g := range gpus {
		for _, part := range g.Parts {
			row := rows.Get(part.Name, libraryRow{part: part})
			cell := term.Cell{Text: part.Outcome.String(), Style: outcomeStyle(part.Outcome)}
			if part.Outcome == report.Runs && part.JIT {
				cell.Text += " (JIT)"
			}
			row.worst, row.cells = max(row.worst, part.Outcome), append(row.cells, cell)
		}
	}
	slices.SortFunc(rows.Items, func(a, b *libraryRow) int {
		return cmp.Or(cmp.Compare(b.worst, a.worst), strings.Compare(a.part.Name, b.part.Name))
	})
	return rows.Items
}

// libraryTable writes a table of files by GPUs.
func (p verdictPrinter) libraryTable(gpus []report.GPUVerdict) {
	var header []term.Cell
	for _, g := range gpus {
		header = append(header, term.Cell{Text: g.GPU.String(), Style: term.Bold})
	}
	table := [][]term.Cell{append(header, term.Cell{Text: "FILE", Style: term.Bold})}
	var rest []report.Outcome
	for i, row := range libraryRows(gpus) {
		if i >= librariesShown {
			rest = append(rest, row.worst)
			continue
		}
		name := row.part.Short
		if row.worst != report.Runs && row.part.Package != "" {
			name += ", from " + row.part.Package
		}
		table = append(table, append(row.cells, term.Cell{Text: name}))
	}
	p.Table(p.Writer, "", table)
	p.notShown(rest)
	p.WriteByte('\n')
}

// VerdictSummary writes each GPU's verdict on some files, with its first reasons. It follows a table of the files.
func VerdictSummary(w *bufio.Writer, v *report.Verdict, colour term.Colour) {
	p := verdictPrinter{w, colour}
	for _, g := range v.GPUs {
		p.heading(g)
		p.firstReasons(g.Parts)
		p.driverOfAll(g)
	}
}

func (p verdictPrinter) firstReasons(parts []report.Part) {
	for i, part := range parts {
		switch {
		case part.Outcome == report.Runs:
			return
		case i == reasonsShown:
			fmt.Fprintf(p, "  and more; ask about this GPU alone to see them\n")
			return
		}
		p.Table(p.Writer, "  ", [][]term.Cell{{{Text: part.Short + ": " + part.Reason}}})
	}
}

package builddiff

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
)

// sorted returns the differences, the most widespread first.
func (r *Report) sorted() []*difference {
	for _, d := range r.differences.Items {
		d.files = d.files.Distinct()
	}
	slices.SortStableFunc(r.differences.Items, func(a, b *difference) int { return len(b.files) - len(a.files) })
	return r.differences.Items
}

// WriteText writes the report for people. Like diff, it writes nothing if the sides are the same.
func (r *Report) WriteText(w *bufio.Writer, colour term.Colour) {
	if !r.Differs() && len(r.unread.Items) == 0 {
		return
	}
	fmt.Fprintf(w, "%s\n%s\n", colour.Paint(term.Red, "--- "+r.title(0)), colour.Paint(term.Green, "+++ "+r.title(1)))
	heading := func(files build.Files, what string) {
		fmt.Fprintf(w, "\n%s\n", colour.Paint(term.Cyan, "@@ "+label.Count(len(files), "file")+term.Safe(what)))
		files.Write(w, "  ", build.FilesShown)
	}
	differences := r.sorted()
	for _, d := range differences[:min(len(differences), build.AnswersShown)] {
		heading(d.files, "")
		d.WriteSections(w, colour)
	}
	if rest := len(differences) - build.AnswersShown; rest > 0 {
		fmt.Fprintf(w, "\nand %s; --format=json has them all\n", label.Count(rest, "more difference"))
	}
	for side, files := range r.only {
		if files = files.Distinct(); len(files) > 0 {
			for i, f := range files {
				files[i].Name = f.Path() // a name alone may be one that both builds have
			}
			heading(files, " only in "+r.names[side])
		}
	}
	build.WriteCauses(w, colour, "not compared", r.unread.Finish())
	if r.same > 0 {
		fmt.Fprintf(w, "\n%s the same\n", label.Count(r.same, "command"))
	}
}

func (r *Report) title(side int) string {
	title := term.Safe(cmp.Or(r.names[side], "''"))
	if len(r.releases[side]) > 0 {
		title += "  (" + strings.Join(r.releases[side], ", ") + ")"
	}
	return title
}

// PassedOver returns the causes for which host code was not compared.
func (r *Report) PassedOver() []*build.Cause { return r.passedOver.Finish() }

// A document is a report as docs/diff-builds.schema.json describes it.
type document struct {
	Version     int              `json:"version"`
	Same        bool             `json:"same"`
	A           jsonSide         `json:"a"`
	B           jsonSide         `json:"b"`
	Unchanged   int              `json:"same_commands"`
	Differences []jsonDifference `json:"differences"`
	Unread      []jsonCause      `json:"not_compared"`
	PassedOver  []jsonCause      `json:"passed_over"`
}

type jsonSide struct {
	Name     string   `json:"name"`
	Releases []string `json:"releases"`
	Only     []string `json:"only"`
}

type jsonDifference struct {
	Files   []string       `json:"files"`
	Targets []*diff.Target `json:"targets"`
	Jobs    []*diff.Job    `json:"jobs"`
}

type jsonCause struct {
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
	Files   []string `json:"files"`
}

// WriteJSON writes the whole report, with every file.
func (r *Report) WriteJSON(w io.Writer) error {
	side := func(i int) jsonSide {
		return jsonSide{r.names[i], append([]string{}, r.releases[i]...), r.only[i].Distinct().Names()}
	}
	d := document{1, r.Complete() && !r.Empty() && !r.Differs(), side(0), side(1), r.same, []jsonDifference{}, jsonCauses(r.unread.Finish()), jsonCauses(r.PassedOver())}
	for _, group := range r.sorted() {
		d.Differences = append(d.Differences, jsonDifference{group.files.Names(), group.Targets, group.Jobs})
	}
	return term.JSON(w, d)
}

func jsonCauses(causes []*build.Cause) []jsonCause {
	list := make([]jsonCause, len(causes))
	for i, c := range causes {
		list[i] = jsonCause{c.Message, append([]string{}, c.Notes...), c.Files.Names()}
	}
	return list
}

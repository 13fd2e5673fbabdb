package playground

import (
	"bufio"
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// commonGPUs are offered beside the field, by vendor.
var commonGPUs = [...][]string{
	{"T4", "A100", "RTX 3090", "RTX 4090", "H100", "B200", "RTX 5090"},
	{"MI250X", "MI300X", "MI355X", "RX 7900 XTX", "RX 9070"},
}

// offerGPUs offers the common GPUs. Pressing one adds it to the list, or takes it out.
func (r *Report) offerGPUs(list string) {
	r.Subject = list
	names := strings.FieldsFunc(list, func(c rune) bool { return c == ',' })
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	for _, offered := range slices.Concat(commonGPUs[:]...) {
		others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" || strings.EqualFold(name, offered) })
		chosen := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, offered) })
		if !chosen {
			others = append(others, offered)
		}
		r.Choices = append(r.Choices, Choice{Value: strings.Join(others, ", "), Text: offered, Chosen: chosen})
	}
}

const askForGPUs = "Name GPUs as their makers do, with commas between them, or paste the output of nvidia-smi or rocminfo."

// tidy drops the comma that ends a list while the next name is being typed.
func tidy(list string) string { return strings.TrimRight(list, ", ") }

// showVerdict shows which image each GPU loads. The GPUs that the line names win over those in the field.
func (r *request) showVerdict(q Question, a *Answer) {
	switch {
	case is[call.RunsOn](r) && len(r.typed.Words) > 0:
		a.Report = r.verdict(r.typed.Answer(r.base))
		a.Report.Subject, a.Report.Named = r.typed.Words[0], true
		return
	case r.files != nil:
		a.Report = r.verdictOfFile(tidy(q.GPU))
	case tidy(q.GPU) == "":
		a.Report = &Report{Title: askForGPUs}
	default:
		a.Report = r.verdict(r.ask(&call.RunsOn{Format: "text"}, tidy(q.GPU)))
	}
	a.Report.offerGPUs(q.GPU)
}

func (r *request) verdict(answer *call.Answer) *Report {
	v, ok := answer.Value.(*report.Verdict)
	if !ok || v.Subject != string(subject.Files) {
		return r.report(answer)
	}
	matrix := matrixOf(v)
	if len(matrix.GPUs) > 1 && len(matrix.Rows) > 1 { // the text would repeat the table
		answer.Write = func(w *bufio.Writer, colour term.Colour) error {
			render.VerdictSummary(w, v, colour)
			return nil
		}
	}
	shown := r.report(answer)
	shown.Matrix = matrix
	return shown
}

// verdictOfFile judges the chosen file. Until GPUs are named, it asks about the common ones of the file's vendors.
func (r *request) verdictOfFile(list string) *Report {
	// The verdict comes first, since it reads the file once for both.
	v, err := driver.RunsOn(r.files, cmp.Or(list, commonGPUs[0][0]), driver.RunsOnOptions{})
	inventory, _ := driver.Images(r.files, driver.ImagesOptions{}) // it fails only where the verdict does
	if err == nil && list == "" {
		v, err = driver.RunsOn(r.files, strings.Join(commonGPUsOf(inventory), ","), driver.RunsOnOptions{})
	}
	if err != nil {
		return r.report(call.Failure(err))
	}
	shown := r.verdict(&call.Answer{Value: v, Diagnostics: v.Diagnostics, Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Verdict(w, v, "text", colour)
	}})
	shown.Sizes = sizesOf(inventory)
	return shown
}

func commonGPUsOf(inventory *report.Inventory) (names []string) {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(inventory.Totals, func(c report.ImageCount) bool { return spell.HasPrefix(c.Target, prefixes...) })
	}
	forAMD := has("gfx", "amdgcn")
	if !forAMD || has("sm_", "compute_") {
		names = commonGPUs[0]
	}
	if forAMD {
		names = slices.Concat(names, commonGPUs[1])
	}
	return names
}

// A Spelling is cover's answer for one compiler or build system.
type Spelling struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Gaps string `json:"gaps,omitempty"` // what it cannot express
}

// showCover shows the archs that serve some GPUs, in every spelling.
func (r *request) showCover(q Question, a *Answer) {
	switch {
	case is[call.Cover](r):
		a.Report = r.cover(r.typed.Answer(r.base))
		a.Report.Subject, a.Report.Named = strings.Join(r.typed.Words, " "), true
		return
	case tidy(q.GPU) == "":
		a.Report = &Report{Title: askForGPUs}
	default:
		a.Report = r.cover((&call.Call{Verb: &call.Cover{Format: "text"}, Words: []string{tidy(q.GPU)}}).Answer(r.config))
	}
	a.Report.offerGPUs(q.GPU)
}

func (r *request) cover(answer *call.Answer) *Report {
	var spellings []Spelling
	if cover, ok := answer.Value.(*report.Cover); ok {
		for i, list := range cover.Lists {
			for _, s := range list.Spellings {
				if s.Gaps.Has(options.Missing) {
					s.Text = "" // it would not serve every GPU
				}
				spellings = append(spellings, Spelling{s.Name, s.Text, s.Gaps.String()})
			}
			cover.Lists[i].Spellings = nil // the page lays them out itself, each with a button
		}
	}
	shown := r.report(answer)
	shown.Spellings = spellings
	return shown
}

package render

import (
	"io"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// These types are a verdict as docs/runs-on.schema.json describes it.
type (
	verdictDocument struct {
		Version   int              `json:"version"`
		Subject   string           `json:"subject"`
		Verdict   string           `json:"verdict"`
		GPUs      []gpuVerdictRow  `json:"gpus"`
		HostFiles int              `json:"files_without_gpu_code,omitempty"`
		Failures  []report.Failure `json:"failures,omitempty"`
		Notes     []string         `json:"notes,omitempty"`
		Errors    []string         `json:"errors,omitempty"`
	}
	gpuVerdictRow struct {
		GPU     string    `json:"gpu"`
		Verdict string    `json:"verdict"`
		Reason  string    `json:"reason,omitempty"`
		Fix     string    `json:"fix,omitempty"`
		Driver  string    `json:"driver,omitempty"`
		Parts   []partRow `json:"parts"`
	}
	partRow struct {
		Name      string `json:"name"`
		Directory string `json:"directory,omitempty"`
		Package   string `json:"package,omitempty"`
		answerRow
		Others []answerRow `json:"others,omitempty"`
	}
	answerRow struct {
		Verdict      string   `json:"verdict"`
		Reason       string   `json:"reason"`
		Fix          string   `json:"fix,omitempty"`
		Driver       string   `json:"driver,omitempty"`
		Loads        []string `json:"loads,omitempty"`
		Lacking      []string `json:"lacking,omitempty"`
		Serves       []string `json:"serves,omitempty"`
		ServesInPart []string `json:"serves_in_part,omitempty"`
		Unread       []string `json:"unread,omitempty"`
		Assumptions  []string `json:"assumptions,omitempty"`
		Notes        []string `json:"notes,omitempty"`
	}
)

func verdictJSON(w io.Writer, v *report.Verdict) error {
	document := verdictDocument{Version: 1, Subject: v.Subject, HostFiles: v.HostFiles, Failures: v.Failures}
	worst := report.Runs
	for _, g := range v.GPUs {
		row := gpuVerdictRow{GPU: g.GPU.String(), Verdict: g.Outcome.String(), Reason: g.Reason, Fix: g.Fix, Driver: g.Driver.Version.String(), Parts: []partRow{}}
		for _, part := range g.Parts {
			row.Parts = append(row.Parts, partRowOf(part))
		}
		document.GPUs, worst = append(document.GPUs, row), max(worst, g.Outcome)
	}
	document.Verdict = worst.String()
	for _, d := range v.Diagnostics {
		if d.Severity == diag.Error {
			document.Errors = append(document.Errors, d.Message)
		} else {
			document.Notes = append(document.Notes, d.Message)
		}
	}
	return term.JSON(w, document)
}

func partRowOf(part report.Part) partRow {
	row := partRow{Name: part.Name, Directory: part.Directory, Package: part.Package, answerRow: answerRowOf(part.Answer)}
	for _, other := range part.Others {
		row.Others = append(row.Others, answerRowOf(other.Answer))
	}
	return row
}

func answerRowOf(a *report.Answer) answerRow {
	row := answerRow{
		Verdict: a.Outcome.String(), Reason: a.Reason, Fix: a.Fix, Unread: a.Unread, Assumptions: a.Assumptions, Notes: a.Notes,
		Driver: a.Driver.Version.String(), Serves: spell.Names(a.Serves), ServesInPart: spell.Names(a.ServesInPart),
	}
	if a.Driver.Doubt != "" {
		row.Assumptions = append(slices.Clip(row.Assumptions), a.Driver.Doubt)
	}
	for _, choice := range a.Choices {
		for _, loaded := range choice.Loads {
			row.Loads = append(row.Loads, loaded.Image)
		}
		row.Lacking = append(row.Lacking, choice.Lacking...)
	}
	row.Loads, row.Lacking = spell.Distinct(row.Loads), spell.Distinct(row.Lacking)
	return row
}

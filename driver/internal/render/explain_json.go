package render

import (
	"bufio"
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// These types are what docs/explain.schema.json describes.

type optionJSON struct {
	Text     string        `json:"text"`
	At       string        `json:"at,omitempty"`
	AddedBy  string        `json:"addedBy,omitempty"`
	Untried  bool          `json:"untried,omitempty"`
	Outcomes []outcomeJSON `json:"outcomes"`
}

type outcomeJSON struct {
	Target  string          `json:"target"`
	Outcome planner.Outcome `json:"outcome"`
	By      string          `json:"by,omitempty"`
	Why     string          `json:"why,omitempty"`
	Fixes   []string        `json:"fixes,omitempty"`
	Uses    []useJSON       `json:"uses,omitempty"`
}

type useJSON struct {
	Job   int      `json:"job"`
	Tool  string   `json:"tool"`
	Words []string `json:"words"`
}

// explanationJSON writes one option at a time, since each may have words in thousands of jobs.
func explanationJSON(w *bufio.Writer, e *report.Explanation) error {
	fmt.Fprintf(w, "{\n  \"version\": 1,\n  \"release\": %q,\n  \"options\": [", e.Plan.Release)
	separator, end := "\n    ", "]"
	for o := range e.Options(false) {
		w.WriteString(separator)
		if err := term.NestedJSON(w, optionJSON{o.Text, o.At, o.AddedBy, o.Untried, outcomes(o, e.Plan.Sides())}, "    "); err != nil {
			return err
		}
		separator, end = ",\n    ", "\n  ]"
	}
	w.WriteString(end + ",\n  \"diagnostics\": ")
	if err := term.NestedJSON(w, saved.Diagnostics(e.Diagnostics), "  "); err != nil {
		return err
	}
	_, err := w.WriteString("\n}\n")
	return err
}

func outcomes(o report.Option, targets []options.Target) []outcomeJSON {
	list := make([]outcomeJSON, len(targets))
	for i, e := range o.Effects {
		list[i] = outcomeJSON{Target: targets[i].String(), Outcome: e.Outcome, Why: e.Why, Fixes: e.Fixes}
		if e.By != nil {
			list[i].By = label.Typed(e.By)
		}
		for _, u := range e.Uses {
			list[i].Uses = append(list[i].Uses, useJSON{u.Job.ID, u.Job.Tool(), u.Words})
		}
	}
	return list
}

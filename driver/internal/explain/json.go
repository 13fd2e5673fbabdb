package explain

import (
	"io"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/planjson"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A document is what docs/explain.schema.json describes.
type document struct {
	Version     int                   `json:"version"`
	Release     string                `json:"release"`
	Options     []optionJSON          `json:"options"`
	Diagnostics []planjson.Diagnostic `json:"diagnostics"`
}

type optionJSON struct {
	Text     string        `json:"text"`
	At       string        `json:"at,omitempty"`
	AddedBy  string        `json:"addedBy,omitempty"`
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

// JSON writes what became of each option whose text contains only. A refused command has none.
func JSON(w io.Writer, r *driver.Result, only string) error {
	d := document{1, r.Release.String(), []optionJSON{}, planjson.Diagnostics(r.Diagnostics)}
	if !r.Refused() {
		for _, o := range Options(r.Plan, only) {
			d.Options = append(d.Options, optionJSON{o.Text, o.Arg.At.String(), addedBy(r.Plan, o.Arg), outcomes(o, r.Plan.Sides())})
		}
	}
	return term.JSON(w, d)
}

func outcomes(o Option, targets []options.Target) []outcomeJSON {
	list := make([]outcomeJSON, len(targets))
	for i, e := range o.Effects {
		list[i] = outcomeJSON{Target: targets[i].String(), Outcome: e.Outcome, Why: e.Why, Fixes: e.Fixes}
		if e.By != nil {
			list[i].By = Typed(e.By)
		}
		for _, u := range e.Uses {
			list[i].Uses = append(list[i].Uses, useJSON{u.Job.ID, u.Job.Tool(), u.Words})
		}
	}
	return list
}

// Package playground decides all that the page in cmd/playground shows. The page
// sends its state as a [Question], and draws the [Answer].
//
// It keeps nothing between questions, so the page may restart it at any time.
package playground

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/offdrv/offdrv/options/release"
)

// A Line is the text in the command box, and the release that is chosen beside it.
type Line struct {
	Cmd     string `json:"cmd"`
	Release string `json:"release"`
}

// A Question is the state of the page. Any field may be empty.
type Question struct {
	Line
	Older  *Line  `json:"older"`  // the line to show if this one has no plan
	View   string `json:"view"`   // if it is empty, the line's verb decides
	Job    string `json:"job"`    // the chosen job's number
	Option string `json:"option"` // the chosen option's key
	With   string `json:"with"`   // the release or command to compare with
	GPU    string `json:"gpu"`
}

// An Answer is what the page shows. Of the views, only the open one is filled.
type Answer struct {
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Releases    []Family     `json:"releases"`
	Release     string       `json:"release"` // the one in force, if the line itself settled it

	Planned *Line  `json:"planned,omitempty"` // the line that all below is about
	Stale   bool   `json:"stale"`             // that is the older line
	Graph   *Graph `json:"graph,omitempty"`

	Job    *JobDetails    `json:"job,omitempty"`
	Option *OptionDetails `json:"option,omitempty"`

	View    string   `json:"view"`
	Images  []string `json:"images,omitempty"`
	Targets []Story  `json:"targets,omitempty"`
	Table   *Table   `json:"table,omitempty"`
	Report  *Report  `json:"report,omitempty"`
}

// A Family is the releases of one compiler.
type Family struct {
	Name     string   `json:"family"`
	Releases []Choice `json:"releases"`
}

// A Choice is something to press, and the value that it puts in the page's state.
type Choice struct {
	Value  string `json:"value"`
	Text   string `json:"text"`
	Chosen bool   `json:"chosen,omitempty"`
}

// The views.
const (
	detailsView = "details"
	listingView = "listing"
	optionsView = "options"
	compareView = "compare"
	runsOnView  = "runs-on"
)

// AnswerJSON is [Ask] for JSON text.
func AnswerJSON(question string) (string, error) {
	var q Question
	if err := json.Unmarshal([]byte(question), &q); err != nil {
		return "", err
	}
	answer, err := json.Marshal(Ask(q))
	return string(answer), err
}

// Ask answers a question.
func Ask(q Question) *Answer {
	r := read(q.Line)
	a := &Answer{Diagnostics: diagnostics(slices.Concat(r.diagnostics, r.remarks)), Releases: families(q.Release), View: detailsView}
	if r.release != nil && q.Release == "" {
		a.Release = r.release.Title()
	}
	if !r.answered() && q.Older != nil {
		if older := read(*q.Older); older.answered() {
			r, q.Line, a.Stale = older, *q.Older, true
		}
	}
	if !r.answered() {
		return a
	}
	a.Planned = &q.Line
	if r.plan == nil {
		a.View, a.Report = listingView, r.output
		return a
	}
	s := newDrawing(r.plan)
	a.Graph, a.Job, a.Option = s.graph(q.Option), s.jobDetails(q.Job), s.optionDetails(q.Option)
	switch a.View = cmp.Or(q.View, r.view()); a.View {
	case listingView:
		a.Report = r.listing()
	case optionsView:
		a.Table, a.Targets = s.table(q.Option, r.only()), s.stories()
	case compareView:
		a.Report = r.compare(q.With)
	case runsOnView:
		a.Report = r.runsOn(cmp.Or(q.GPU, r.gpu))
	default:
		a.View, a.Images, a.Targets = detailsView, s.images(), s.stories()
	}
	return a
}

func families(chosen string) []Family {
	var list []Family
	for _, f := range release.Families() {
		list = append(list, Family{f.String(), releaseChoices(f.Releases(), release.Lookup(chosen))})
	}
	return list
}

// releaseChoices lists releases, newest first.
func releaseChoices(releases []*release.Profile, chosen *release.Profile) []Choice {
	var list []Choice
	for _, r := range slices.Backward(releases) {
		list = append(list, Choice{Value: r.String(), Text: r.Title(), Chosen: r == chosen})
	}
	return list
}

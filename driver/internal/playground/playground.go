// Package playground decides all that the page in cmd/playground shows. The page
// sends its state as a [Question], and draws the [Answer]. Every answer comes from
// the same calls as the offdrv program's.
package playground

import (
	"encoding/json"
	"io/fs"
	"slices"

	"github.com/offdrv/offdrv/options/release"
)

// A Line is what the user holds, and the release that is chosen beside it.
type Line struct {
	Cmd     string `json:"cmd"`  // the text in the box
	File    string `json:"file"` // the name of a chosen file, which takes the place of the text
	Release string `json:"release"`
}

// A Question is the state of the page. Any field may be empty.
type Question struct {
	Line
	Older   *Line  `json:"older"`   // the line whose graph to show if this one is refused
	View    string `json:"view"`    // if it is empty, the line decides
	Command string `json:"command"` // the number of the chosen command of a build
	Job     string `json:"job"`     // the chosen job's key, or its number
	Option  string `json:"option"`  // the chosen option's key
	With    string `json:"with"`    // the release or command to compare with
	GPU     string `json:"gpu"`
}

// An Answer is what the page shows. Of the views, only the open one is filled.
type Answer struct {
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Releases    []Family     `json:"releases"`
	Release     string       `json:"release"` // the one in force, if the line itself settled it

	Planned *Line  `json:"planned,omitempty"` // the line of the graph
	Stale   bool   `json:"stale"`             // that is the older line, and nothing but its graph is shown
	Graph   *Graph `json:"graph,omitempty"`

	Tabs []Choice `json:"tabs,omitempty"`
	View string   `json:"view"`

	Job     *JobDetails    `json:"job,omitempty"`
	Option  *OptionDetails `json:"option,omitempty"`
	Images  []string       `json:"images,omitempty"`
	Targets []Story        `json:"targets,omitempty"`
	Table   *Table         `json:"table,omitempty"`
	Build   *Build         `json:"build,omitempty"`
	Report  *Report        `json:"report,omitempty"`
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

// A Page answers questions. It keeps only what it can read again, so the browser may restart it at any time.
type Page struct {
	Files    fs.FS        // those that the user chose; nil if there are none
	Progress func(string) // is told how much of a large file has been read; may be nil

	last *request // reading a package or a log takes too long to repeat for each question
}

// AskJSON is [Page.Ask] for JSON text.
func (p *Page) AskJSON(question string) (string, error) {
	var q Question
	if err := json.Unmarshal([]byte(question), &q); err != nil {
		return "", err
	}
	answer, err := json.Marshal(p.Ask(q))
	return string(answer), err
}

// Ask answers a question.
func (p *Page) Ask(q Question) *Answer {
	if p.last == nil || p.last.line != q.Line {
		p.last = p.read(q.Line)
	}
	r := p.last.choose(q.Command)
	a := &Answer{Diagnostics: diagnostics(r.diagnostics), Releases: families(q.Release)}
	if r.release != nil && r.release != release.Lookup(q.Release) {
		a.Release = r.release.Title()
	}
	if r.plan != nil {
		a.Planned, a.Graph = &q.Line, r.drawing().graph(q.Option)
	} else if r.isTypingMistake() && q.Older != nil {
		if older := p.read(*q.Older); older.plan != nil {
			a.Planned, a.Graph, a.Stale = q.Older, older.drawing().graph(""), true
		}
	}
	r.show(q, a)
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

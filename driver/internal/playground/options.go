package playground

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// listWidth is the room for a list of targets.
const listWidth = 120

// A drawing is a plan, and as much of it as the page draws.
type drawing struct {
	*planner.Plan
	account *planner.Account
	drawn   []*planner.Job
	// jobKeys name the jobs in the page's address. Unlike a number, a key outlasts most typing.
	jobKeys  []string
	options  []*option
	optionOf map[*options.Arg]*option
	leftOut  int // options
}

// An option is an argument that explain can tell of.
type option struct {
	arg  *options.Arg
	text string
	// key names it in the page's address. Unlike its place, that outlasts most typing.
	key   string
	reach *reach // nil until a view asks
}

func newDrawing(p *planner.Plan) *drawing {
	s := &drawing{Plan: p, account: planner.AccountOf(p), optionOf: map[*options.Arg]*option{}}
	s.drawn, _ = first(p.Jobs, maxJobs)
	counts := map[string]int{}
	for _, j := range s.drawn {
		s.jobKeys = append(s.jobKeys, numbered(counts, fmt.Sprintf("%s %s %s", laneName(j), j.Step, path.Base(j.Tool()))))
	}
	var listed options.Args
	listed, s.leftOut = first(explain.Listed(p), maxOptions)
	for _, a := range listed {
		name := clip(label.Typed(a), maxName)
		o := &option{arg: a, text: name, key: numbered(counts, name)}
		s.options, s.optionOf[a] = append(s.options, o), o
	}
	return s
}

// numbered returns a name, with a count after it from its second use on.
func numbered(counts map[string]int, name string) string {
	if counts[name]++; counts[name] > 1 {
		return fmt.Sprintf("%s (%d)", name, counts[name])
	}
	return name
}

func (o *option) choice(chosen string) Choice {
	return Choice{Value: o.key, Text: o.text, Chosen: o.key == chosen}
}

// columns names the targets in the order of an option's effects.
func (s *drawing) columns() []string {
	var names []string
	for _, t := range s.Plan.Sides() {
		names = append(names, clip(t.String(), maxName))
	}
	return names
}

// outcomes gathers the targets for which an option fares alike.
func (s *drawing) outcomes(effects []planner.Effect) []Outcome {
	var list []Outcome
	names := map[planner.Outcome][]string{}
	for i, name := range s.columns() {
		outcome := effects[i].Outcome
		if names[outcome] == nil && outcome != planner.Elsewhere {
			list = append(list, Outcome{Outcome: outcome})
		}
		names[outcome] = append(names[outcome], name)
	}
	for i := range list {
		list[i].Targets = "for " + label.List(names[list[i].Outcome], listWidth)
	}
	return list
}

// A Table shows what became of each option for each target.
type Table struct {
	Targets []string `json:"targets"`
	Rows    []Row    `json:"rows,omitempty"`
	Cut     string   `json:"cut,omitempty"` // says that it is not whole
}

// A Row is one option.
type Row struct {
	Option   Choice            `json:"option"`
	Outcomes []planner.Outcome `json:"outcomes"`
	Notes    []string          `json:"notes,omitempty"`
}

func (s *drawing) table(chosen, only string) *Table {
	const maxColumns = 40
	targets, more := first(s.columns(), maxColumns)
	t := &Table{Targets: targets}
	for _, o := range s.options {
		if !strings.Contains(label.Typed(o.arg), only) {
			continue
		}
		told := s.reachOf(o)
		row := Row{Option: o.choice(chosen), Notes: sentences(slices.Concat(told.Notes, told.Becomes))}
		for _, e := range told.Effects[:len(targets)] {
			row.Outcomes = append(row.Outcomes, e.Outcome)
		}
		t.Rows = append(t.Rows, row)
	}
	if more+s.leftOut > 0 {
		t.Cut = fmt.Sprintf("The page leaves out %s and %s. 'offdrv explain' prints them all.", label.Count(s.leftOut, "option"), label.Count(more, "target"))
	}
	return t
}

// A Story says where a target came from.
type Story struct {
	Name  string   `json:"name"`
	Kind  string   `json:"kind"` // that of its lane, or "removed"
	Lines []string `json:"lines"`
}

func (s *drawing) stories() []Story {
	var list []Story
	all, _ := first(explain.Stories(s.Plan), maxLanes)
	for i, story := range all {
		name, kind := story.Name, deviceLane
		if i == 0 {
			kind = hostLane
		} else if !story.Built {
			name, kind = "("+cmp.Or(name, "none")+")", "removed"
		}
		list = append(list, Story{clip(name, maxName), kind, sentences(story.Lines)})
	}
	return list
}

// images says what GPU code the results hold, a line for each kind.
func (s *drawing) images() []string {
	var kinds []string
	targets := map[string][]string{}
	for _, image := range s.Images {
		kind := string(image.Kind)
		if image.NeedsLink {
			kind += ", still to be linked,"
		}
		if targets[kind] == nil {
			kinds = append(kinds, kind)
		}
		targets[kind] = append(targets[kind], image.String())
	}
	for i, kind := range kinds {
		kinds[i] = kind + " for " + label.List(spell.Distinct(targets[kind]), listWidth)
	}
	return sentences(kinds)
}

package playground

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// JobDetails tell of the chosen job.
type JobDetails struct {
	ID      int      `json:"id"`
	Title   string   `json:"title"`
	Purpose string   `json:"purpose"`
	Command string   `json:"command"` // whole, for a shell
	Words   []Words  `json:"words"`
	Options []string `json:"options,omitempty"` // the keys of those that reached it
}

// Words are a piece of a command, and the key of the option behind it, if any.
type Words struct {
	Text   string `json:"text"`
	Option string `json:"option,omitempty"`
}

func (s *drawing) jobDetails(key string) *JobDetails {
	id := slices.Index(s.jobKeys, key)
	if number, err := strconv.Atoi(key); err == nil {
		id = number
	}
	if id < 0 || id >= len(s.drawn) {
		return nil
	}
	j := s.drawn[id]
	d := &JobDetails{
		ID:      id,
		Title:   fmt.Sprintf("#%d %s, for %s", id, j.Step, laneName(j)),
		Purpose: clip(j.Tool()+" "+s.Compiler.Purpose(s.Plan, j)+".", maxSentence),
		Command: diag.Shell(j.Argv()...),
		Words:   []Words{{Text: clip(diag.Shell(j.Tool()), maxSentence)}},
	}
	all := s.pieces(j)
	shown, more := first(all, maxPieces)
	for _, p := range shown {
		w := Words{Text: p.text()}
		if len(p.from) > 0 {
			w.Option = p.from[len(p.from)-1].key
		}
		d.Words = append(d.Words, w)
	}
	if more > 0 {
		d.Words = append(d.Words, Words{Text: fmt.Sprintf("… and %d more", more)})
	}
	for _, o := range s.options {
		if s.reachOf(o).jobs[id] {
			d.Options = append(d.Options, o.key)
		}
	}
	return d
}

// A piece is words of a job that stay on one line: a flag and its value, with
// the same options behind them.
type piece struct {
	words []string
	from  []*option
}

func (s *drawing) pieces(j *planner.Job) []piece {
	var list []piece
	for word := range j.Words() {
		var from []*option
		for _, a := range word.From {
			if o := s.optionOf[a]; o != nil && s.reachOf(o).jobs[j.ID] {
				from = append(from, o)
			}
		}
		last := len(list) - 1
		if last >= 0 && slices.Equal(list[last].from, from) && len(list[last].words) == 1 && !strings.HasPrefix(word.Text, "-") {
			list[last].words = append(list[last].words, word.Text)
		} else {
			list = append(list, piece{[]string{word.Text}, from})
		}
	}
	return list
}

func (p piece) text() string { return clip(diag.Shell(p.words...), 2*maxName) }

// became returns those of a job's pieces that the option is behind, as text.
func (o *option) became(pieces []piece) []string {
	var words []string
	for _, p := range pieces {
		if slices.Contains(p.from, o) {
			words = append(words, p.text())
		}
	}
	return words
}

// A reach is what explain says of an option, and the jobs that follow from that.
// The graph, the marked words and the details all read it, so they agree.
type reach struct {
	report.Option
	jobs map[int]bool
}

func (s *drawing) reachOf(o *option) *reach {
	if o.reach != nil {
		return o.reach
	}
	o.reach = &reach{explain.Explain(s.Plan, s.account, o.arg), map[int]bool{}}
	for i, t := range s.Sides() {
		e := o.reach.Effects[i]
		if !e.Acts() {
			continue
		}
		for _, use := range e.Uses {
			o.reach.jobs[use.Job.ID] = true
		}
		// An option that adds no word acts by deciding which jobs the target has.
		for _, j := range s.drawn {
			if len(e.Uses) == 0 && planner.Serves(j, t) {
				o.reach.jobs[j.ID] = true
			}
		}
	}
	return o.reach
}

// OptionDetails tell of the chosen option.
type OptionDetails struct {
	Key      string    `json:"key"`
	Text     string    `json:"text"`
	Jobs     []int     `json:"jobs,omitempty"` // those that it reached
	Uses     []Use     `json:"uses,omitempty"`
	Outcomes []Outcome `json:"outcomes,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
}

// A Use is the words that an option became in some jobs.
type Use struct {
	Words []string `json:"words"`
	Jobs  []int    `json:"jobs"`
}

// An Outcome is a cell of explain's table, and the targets that have it.
type Outcome struct {
	Outcome planner.Outcome `json:"outcome"`
	Targets string          `json:"targets"`
}

func (s *drawing) optionDetails(key string) *OptionDetails {
	i := slices.IndexFunc(s.options, func(o *option) bool { return o.key == key })
	if i < 0 {
		return nil
	}
	o := s.options[i]
	told := s.reachOf(o)
	d := &OptionDetails{Key: key, Text: clip(told.Text, maxSentence), Outcomes: s.outcomes(told.Effects)}
	d.Notes = sentences(slices.Concat(told.Notes, told.Obvious))
	for _, j := range s.drawn {
		if !told.jobs[j.ID] {
			continue
		}
		d.Jobs = append(d.Jobs, j.ID)
		if words := o.became(s.pieces(j)); len(words) > 0 {
			d.addUse(words, j.ID)
		}
	}
	return d
}

func (d *OptionDetails) addUse(words []string, job int) {
	if shown, more := first(words, maxWords); more > 0 {
		words = append(shown, fmt.Sprintf("… and %d more", more))
	}
	i := slices.IndexFunc(d.Uses, func(u Use) bool { return slices.Equal(u.Words, words) })
	if i < 0 {
		i, d.Uses = len(d.Uses), append(d.Uses, Use{Words: words})
	}
	d.Uses[i].Jobs = append(d.Uses[i].Jobs, job)
}

package playground

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/options"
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

func (s *drawing) jobDetails(number string) *JobDetails {
	id, err := strconv.Atoi(number)
	if err != nil || id < 0 || id >= len(s.drawn) {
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
		if len(o.became(all)) > 0 || s.chose(o, j) {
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
			if o := s.optionOf[a]; o != nil {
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

// chose reports whether an option named the target that a job works for.
func (s *drawing) chose(o *option, j *planner.Job) bool {
	return label.Target(j) != planner.Devices && slices.ContainsFunc(s.Choices, func(c options.Choice) bool {
		return c.Arg == o.arg && !c.Remove && slices.Contains(c.Targets, j.Target)
	})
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
	told := explain.Explain(s.Plan, planner.AccountOf(s.Plan).Brief(), o.arg)
	d := &OptionDetails{Key: key, Text: clip(told.Text, maxSentence), Outcomes: s.outcomes(told.Effects)}
	d.Notes = sentences(slices.Concat(told.Notes, told.Obvious))
	for _, j := range s.drawn {
		words := o.became(s.pieces(j))
		if len(words) > 0 || s.chose(o, j) {
			d.Jobs = append(d.Jobs, j.ID)
		}
		if len(words) > 0 {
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

package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// targetRows tells the story of each target that is built, then of each that was
// removed, and last names the removals that found nothing.
func targetRows(p *planner.Plan) [][]term.Cell {
	rows := [][]term.Cell{{{Text: "host", Style: term.Cyan}, {Text: hostStory(p)}}}
	var idle [][]term.Cell
	order, stories := slices.Clone(p.Targets), map[options.Target][]string{}
	for _, c := range p.Choices {
		if c.Remove && len(c.Targets) == 0 {
			idle = append(idle, []term.Cell{{Text: "(none)", Style: term.Faint}, {Text: fmt.Sprintf("%s removes nothing: no target so far matches %s", written(c.Arg), c.Written)}})
		}
		for _, t := range c.Targets {
			if !slices.Contains(order, t) {
				order = append(order, t)
			}
			stories[t] = append(stories[t], event(p, c, t))
		}
	}
	for i, t := range order {
		name := term.Cell{Text: t.String(), Style: term.Green}
		if i >= len(p.Targets) {
			name = term.Cell{Text: "(" + t.String() + ")", Style: term.Faint}
		}
		for _, line := range slices.Compact(stories[t]) {
			rows, name = append(rows, []term.Cell{name, {Text: line}}), term.Cell{}
		}
	}
	return append(rows, idle...)
}

func hostStory(p *planner.Plan) string {
	text := strings.TrimSpace(string(p.Host.Triple) + " " + p.Host.Name())
	if a := p.Globals.Last("--target="); a != nil {
		return text + ", from " + written(a)
	}
	return text + ", the default"
}

// event says what one choice did to a target.
func event(p *planner.Plan, c options.Choice, t options.Target) string {
	switch {
	case c.Remove:
		return "removed by " + argBehind(c)
	case c.Arg == nil:
		return fmt.Sprintf("the default of Clang %d, since no other target is named", p.Release.Number)
	case c.Written == t.String():
		return "added by " + argBehind(c)
	}
	return "added by " + argBehind(c) + "; " + normalisation(c.Written, t)
}

// argBehind returns the argument behind a choice. Of a long list it keeps the one element.
func argBehind(c options.Choice) string {
	const longList = 52
	short := *c.Arg
	if len(short.String()) > longList && strings.Contains(short.String(), ",") {
		short.Words = []string{short.Spelling() + "..." + c.Written + "..."}
	}
	return written(&short)
}

// normalisation says how a list's element, which is not the canonical name, came to mean a target.
func normalisation(element string, t options.Target) string {
	name, _, _ := strings.Cut(element, ":")
	switch g := gpu.Lookup(name); {
	case element == "native":
		return "--native names it"
	case g != nil && g.Name != name:
		return name + " is another name for " + g.Name
	case g != nil && t.ID.Settings != gpu.Settings{}:
		return "features are kept in alphabetical order"
	case g == nil && len(gpu.Friendly(name)) > 1:
		return name + " includes it"
	case strings.Contains(name, "compute_"):
		return name + " is " + t.String() + " with its PTX embedded"
	case t.ID.Processor != nil && strings.HasSuffix(name, "-"+t.ID.Processor.Name):
		return "the triple is " + string(t.Triple)
	}
	return element + " stands for " + t.String()
}

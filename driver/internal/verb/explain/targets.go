package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// Stories tells of the host and each target that is built, then of each that was
// removed, and last of the removals that found nothing.
func Stories(p *planner.Plan) []report.Story {
	var idle []report.Story
	order, events := slices.Clone(p.Targets), map[options.Target][]string{}
	for i, c := range p.Choices {
		if c.Remove && len(c.Targets) == 0 {
			idle = append(idle, report.Story{Lines: []string{fmt.Sprintf("%s removes nothing: no target so far matches %s", label.Written(c.Arg), c.Written)}})
		}
		for _, t := range c.Targets {
			if !slices.Contains(order, t) {
				order = append(order, t)
			}
			events[t] = append(events[t], event(p, i, t))
		}
	}
	stories := []report.Story{{Name: "host", Built: true, Lines: []string{hostStory(p)}}}
	for i, t := range order {
		stories = append(stories, report.Story{Name: t.String(), Built: i < len(p.Targets), Lines: slices.Compact(events[t])})
	}
	return append(stories, idle...)
}

func hostStory(p *planner.Plan) string {
	text := strings.TrimSpace(string(p.Host.Triple) + " " + p.Host.Name())
	if a := p.Globals.Last("--target="); a != nil {
		return text + ", from " + label.Written(a)
	}
	return text + ", the default"
}

// event says what one choice did to a target.
func event(p *planner.Plan, choice int, t options.Target) string {
	c, codes := p.Choices[choice], nvcc.Of(p.Command).Asked[choice]
	switch {
	case c.Remove:
		return "removed by " + argBehind(c)
	case c.Arg == nil:
		return fmt.Sprintf("the default of %s, since no other target is named", p.Release.Title())
	case codes != nil && !c.Arg.IsOwn():
		return "added by " + label.Written(c.Arg) + ", as " + forms(codes, t)
	case c.Written == string(t.Triple) && !c.Filled && t.Arch != "":
		return "added by " + argBehind(c) + defaultArch(p, t)
	}
	text := "added by " + argBehind(c)
	if setsArch(c) {
		text = "its arch is set by " + argBehind(c)
	}
	if c.Written == t.String() || setsArch(c) && gpu.Lookup(c.Written) == t.ID.Processor {
		return text
	}
	return text + "; " + normalisation(c.Written, t)
}

// setsArch reports whether a choice is a rule's option that gives a chosen triple its arch.
func setsArch(c options.Choice) bool { return c.Filled && c.Arg.Scope != nil }

// defaultArch says, after a comma, that nothing names the arch of a target, if that is so.
func defaultArch(p *planner.Plan, t options.Target) string {
	if slices.ContainsFunc(p.Choices, func(c options.Choice) bool {
		return c.Written != string(t.Triple) && c.Arg != nil && !c.Remove && slices.Contains(c.Targets, t)
	}) {
		return ""
	}
	return ", with the default arch of " + p.Release.Title()
}

// forms says which codes are asked for a target: "machine code and PTX", "machine code from compute_80".
func forms(codes []nvcc.Gencode, t options.Target) string {
	names := map[string]string{"sm": "machine code", "compute": "PTX", "lto": "LTO code"}
	var list []string
	var from string
	for _, g := range codes {
		if g.Built() == t && !slices.Contains(list, names[g.Form]) {
			if list = append(list, names[g.Form]); g.Arch != t {
				from = " from " + planner.Image{Kind: planner.PTX, Target: g.Arch}.String()
			}
		}
	}
	return strings.Join(list, " and ") + from
}

// argBehind returns the argument behind a choice. Of a long list it keeps the one element.
func argBehind(c options.Choice) string {
	const longList = 52
	short := *c.Arg
	if len(short.String()) > longList && strings.Contains(short.String(), ",") {
		short.Words = []string{short.Spelling() + "..." + c.Written + "..."}
	}
	return label.Written(&short)
}

// normalisation says how a list's element, which is not the canonical name, came to mean a target.
func normalisation(element string, t options.Target) string {
	name, _, _ := strings.Cut(element, ":")
	switch g, meant := gpu.Lookup(name), gpu.Friendly(name); {
	case element == "native":
		return "--native names it"
	case g != nil && g != t.ID.Processor, len(meant) == 1 && meant[0] != t.ID.Processor:
		return "it is the nearest to " + name + " that the release builds"
	case g != nil && g.Name != name:
		return name + " is another name for " + g.Name
	case g != nil && t.ID.Settings != gpu.Settings{}:
		return "features are kept in alphabetical order"
	case g == nil && len(meant) > 1:
		return name + " includes it"
	case strings.Contains(name, "compute_"):
		return name + " is " + t.String() + " with its PTX embedded"
	case t.ID.Processor != nil && strings.HasSuffix(name, "-"+t.ID.Processor.Name):
		return "the triple is " + string(t.Triple)
	}
	return element + " stands for " + t.String()
}

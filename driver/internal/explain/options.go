package explain

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// An Option is what became of one option.
type Option struct {
	Arg     *options.Arg
	Text    string           // as it was typed, with its rule
	Effects []planner.Effect // for each of the command's Sides
	Becomes []string         // lines about the words that it turned into
	Obvious []string         // lines about the targets that have no use for an option which acts elsewhere
	Notes   []string         // lines about why it does less than it says
}

// Options explains each option whose text contains only, with its words in every job.
func Options(p *planner.Plan, only string) []Option {
	return optionsWhere(p, planner.AccountOf(p), containing(only))
}

func containing(text string) func(*options.Arg) bool {
	return func(a *options.Arg) bool { return strings.Contains(Typed(a), text) }
}

// Listed returns the options that can be explained: all but input files and the flags that only carry a rule.
func Listed(p *planner.Plan) options.Args {
	return slices.DeleteFunc(slices.Clone(p.Args), func(a *options.Arg) bool { return a.IsInput() && a.Scope == nil || a.Carries != nil })
}

// addedBy returns the name of the compiler, if it put an option on its own line as hipcc does.
func addedBy(p *planner.Plan, a *options.Arg) string {
	if a.Scope != nil {
		a = a.Scope.Flag
	}
	if p.Invocation.Compiler == "" || a.Span.First != p.Invocation.Place {
		return ""
	}
	return p.Invocation.Name
}

func optionsWhere(p *planner.Plan, account *planner.Account, wanted func(*options.Arg) bool) (list []Option) {
	for _, a := range Listed(p) {
		if wanted(a) {
			list = append(list, Explain(account, a, p.Sides()))
		}
	}
	return list
}

// Explain explains one option, at about the cost of a plan.
func Explain(account *planner.Account, a *options.Arg, targets []options.Target) Option {
	o := Option{Arg: a, Text: Typed(a)}
	for _, t := range targets {
		o.Effects = append(o.Effects, account.Of(a, t))
	}
	acts := slices.ContainsFunc(o.Effects, planner.Effect.Acts)
	o.Becomes = o.lines(targets, o.became)
	reasons := func(obvious bool) []string {
		return o.lines(targets, func(e planner.Effect) []string {
			if obvious != (acts && e.Outcome == planner.NoEffect && !e.Repeats) {
				return nil
			}
			return reason(e)
		})
	}
	o.Notes, o.Obvious = reasons(false), reasons(true)
	if a.Scope != nil && len(a.Scope.Targets) == 0 {
		o.Notes = append(o.Notes, "the rule matches no target")
	}
	return o
}

// lines says each thing once, after the targets that it holds for unless that is all.
func (o Option) lines(targets []options.Target, say func(planner.Effect) []string) []string {
	var texts []string
	targetsOf, reached := map[string][]string{}, 0
	for i, e := range o.Effects {
		if e.Outcome != planner.Elsewhere {
			reached++
		}
		for _, text := range say(e) {
			if targetsOf[text] == nil {
				texts = append(texts, text)
			}
			targetsOf[text] = append(targetsOf[text], targets[i].String())
		}
	}
	for i, text := range texts {
		switch names := targetsOf[text]; {
		case len(names) == reached:
		case len(names) > 1 && len(names) == len(targets)-1 && names[0] != "host":
			texts[i] = label.Devices + ": " + text
		default:
			texts[i] = label.List(names, nameWidth) + ": " + text
		}
	}
	return texts
}

func reason(e planner.Effect) []string {
	switch {
	case e.Outcome == planner.Overridden:
		return []string{"overridden by " + written(e.By)}
	case e.Why == "":
		return nil
	}
	return []string{e.Why}
}

// became lists the words that an option turned into, tool by tool. It passes over
// the tools that it was only handed on to, and names all but the compiler.
func (o Option) became(e planner.Effect) []string {
	var tools, parts []string
	for _, u := range e.Uses {
		if !e.Acts() || slices.Contains(tools, u.Job.Tool()) {
			continue
		}
		tools = append(tools, u.Job.Tool())
		words := slices.Compact(slices.Clone(u.Words))
		switch text := strings.Join(words, " "); {
		case slices.Equal(words, o.Arg.Render()) || text == o.Arg.String():
		case u.Job.Step == planner.Compile || u.Job.Step == planner.Generate:
			parts = append(parts, "becomes "+text)
		default:
			parts = append(parts, "becomes "+text+" in "+u.Job.Tool())
		}
	}
	return parts
}

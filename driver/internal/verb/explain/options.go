package explain

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// Options explains each option whose text contains only. See [report.Explanation] for brief.
func Options(p *planner.Plan, only string, brief bool) iter.Seq[report.Option] {
	return func(yield func(report.Option) bool) {
		account := planner.AccountOf(p)
		if brief {
			account = account.Brief()
		}
		for _, a := range Listed(p) {
			if strings.Contains(label.Typed(a), only) && !yield(Explain(p, account, a)) {
				return
			}
		}
	}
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

// Explain explains one option, at about the cost of a plan.
func Explain(p *planner.Plan, account *planner.Account, a *options.Arg) report.Option {
	o, targets := report.Option{Arg: a, Text: label.Typed(a), At: a.At.String(), AddedBy: addedBy(p, a)}, p.Sides()
	for _, t := range targets {
		o.Effects = append(o.Effects, account.Of(a, t))
	}
	o.Untried = !account.Tries(a)
	acts := slices.ContainsFunc(o.Effects, planner.Effect.Acts)
	o.Becomes = lines(o, targets, func(e planner.Effect) []string { return became(a, e) })
	reasons := func(obvious bool) []string {
		return lines(o, targets, func(e planner.Effect) []string {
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

// targetsWidth is the room for a list of targets before a line.
const targetsWidth = 44

// lines says each thing once, after the targets that it holds for unless that is all.
func lines(o report.Option, targets []options.Target, say func(planner.Effect) []string) []string {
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
			texts[i] = planner.Devices + ": " + text
		default:
			texts[i] = label.List(names, targetsWidth) + ": " + text
		}
	}
	return texts
}

func reason(e planner.Effect) []string {
	switch {
	case e.Outcome == planner.Overridden:
		return []string{"overridden by " + label.Written(e.By)}
	case e.Why == "":
		return nil
	}
	return []string{e.Why}
}

// became lists the words that an option turned into, tool by tool. It leaves out
// the tools that it was only handed on to, and names all but the compiler.
func became(a *options.Arg, e planner.Effect) []string {
	var tools, parts []string
	for _, u := range e.Uses {
		if !e.Acts() || slices.Contains(tools, u.Job.Tool()) {
			continue
		}
		tools = append(tools, u.Job.Tool())
		words := slices.Compact(slices.Clone(u.Words))
		switch text := strings.Join(words, " "); {
		case slices.Equal(words, a.Render()) || text == a.String():
		case u.Job.Step == planner.Compile || u.Job.Step == planner.Generate:
			parts = append(parts, "becomes "+text)
		default:
			parts = append(parts, "becomes "+text+" in "+u.Job.Tool())
		}
	}
	return parts
}

package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gcc"
)

// An option is one that an offload compiler is given.
type option struct {
	words []string
	arg   *options.Arg // the argument behind it, or nil for a default
	read  bool         // it is that argument, and does not just follow from it
}

func implied(from *options.Arg, word string) option { return option{words: []string{word}, arg: from} }

func written(a *options.Arg) option { return option{words: a.Words, arg: a, read: true} }

// A rule is the options that one flag gives to some devices, whether the flag is
// GCC's or offdrv's, a rule or a list of archs.
type rule struct {
	targets []options.Target
	options []option
}

// rulesOf returns a command's rules for its devices, in order.
func rulesOf(c *options.Command) (rules []rule) {
	lists := map[*options.Arg][]rule{}
	for i, choice := range c.Choices {
		if words := gcc.Of(c).ArchOptions[i]; words != nil {
			r := rule{targets: choice.Targets}
			for _, word := range words {
				r.options = append(r.options, implied(choice.Arg, word))
			}
			lists[choice.Arg] = append(lists[choice.Arg], r)
		}
	}
	for _, a := range c.Args {
		rules = append(rules, lists[a]...)
		if s := a.Carries; s != nil && len(s.Targets) > 0 && s.Targets[0].Device {
			r := rule{targets: s.Targets}
			for _, inner := range s.Args {
				if !inner.Inert {
					r.options = append(r.options, written(inner))
				}
			}
			rules = append(rules, r)
		}
	}
	return rules
}

// flag returns the rule as the host's compiler is given it.
func (r rule) flag() string {
	var triples, words []string
	for _, t := range r.targets {
		triples = append(triples, string(t.Triple))
	}
	for _, o := range r.options {
		words = append(words, o.words...)
	}
	return "-foffload-options=" + strings.Join(triples, ",") + "=" + strings.Join(words, " ")
}

func (r rule) from() (args options.Args) {
	for _, o := range r.options {
		args = append(args, o.arg)
	}
	return slices.Compact(args)
}

// optionsFor returns what the rules give to one device.
func optionsFor(c *options.Command, t options.Target) (all []option) {
	for _, r := range rulesOf(c) {
		if slices.Contains(r.targets, t) {
			all = append(all, r.options...)
		}
	}
	return all
}

// giveTo returns the flag that gives options to a device, ready to paste.
func giveTo(triple options.Triple, words ...string) string {
	r := rule{targets: []options.Target{{Triple: triple}}, options: []option{{words: words}}}
	return diag.Shell(r.flag())
}

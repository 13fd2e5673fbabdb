package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// A member is an argument that stands for its option in trials of pairs.
type member struct {
	*options.Arg
	twin   *options.Arg // the same option with a value that does something else, or nil
	unused bool         // when alone
	alone  signature
}

// everyday holds the values with which options that people combine freely take part.
var everyday = map[string][]string{
	"-O": {"2", "s"}, "-std=": {"c++20", "c++14", "c23", "c99"}, "-fsanitize=": {"address", "undefined"},
}

// unpaired lists the options that silence what is being watched, those whose
// effect the kinds of jobs already describe, and one that rewrites every word.
var unpaired = []string{"-w", "-Qunused-arguments", "--start-no-unused-arguments", "-fopenmp", "-fopenmp=", "-fno-openmp", "--target=", "-fmodules-driver"}

// standIns lists the options that take part for those which share a rival's name.
var standIns = []string{"-gline-tables-only", "-gdwarf-4", "-Ofast"}

// members returns an argument for each option that leaves the scenario's jobs the same ones.
func (b *bench) members(lessons []lesson) []member {
	byName := map[string]lesson{}
	for _, l := range lessons {
		if old, ok := byName[l.arg.Name]; !ok || old.arg.Spelling() != old.arg.Name && l.arg.Spelling() == l.arg.Name || l.arg.WithValue("") != nil && old.arg.Spelling() == l.arg.Spelling() {
			byName[l.arg.Name] = l
		}
	}
	var members []member
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		args := b.examples(byName[name])
		for i, a := range args[:max(1, len(everyday[name]))] {
			o := b.try(a)
			if o.Reshaped || o.Crashed || slices.Contains(unpaired, name) || probed.RivalName(a) != name && !slices.Contains(standIns, name) {
				continue
			}
			m := member{Arg: a, unused: b.unused(o, a)}
			m.alone = b.signature(m)
			if i == 0 && len(args) > 1 {
				m.twin = args[1]
			}
			members = append(members, m)
		}
	}
	return members
}

// examples returns an option with various values, first those that do the most in the scenario.
func (b *bench) examples(l lesson) []*options.Arg {
	if l.arg.WithValue("") == nil {
		return []*options.Arg{l.arg}
	}
	values := everyday[l.arg.Name]
	if values == nil {
		values = slices.Sorted(maps.Keys(l.profiles))
		slices.SortStableFunc(values, func(x, y string) int { return cmp.Compare(b.interest(l.profiles[y]), b.interest(l.profiles[x])) })
	}
	var args []*options.Arg
	for _, v := range values {
		switch v {
		case probed.AnyValue:
			args = append(args, l.arg.WithValue(sampleWord), l.arg.WithValue("1"))
		case probed.AnyNumber:
			args = append(args, l.arg.WithValue(sampleNumber), l.arg.WithValue("1"))
		case "":
		default:
			args = append(args, l.arg.WithValue(v))
		}
	}
	return args
}

// interest ranks a profile: changing words, then being accepted, then being unknown, then being refused.
func (b *bench) interest(p *profile) int {
	best := 0
	for _, kind := range b.kinds {
		switch e := p[kind]; {
		case len(e.Add)+len(e.Remove) > 0:
			return 3
		case e.Use == probed.Unknown:
			best = max(best, 1)
		case !refusesValue(e):
			best = 2
		}
	}
	return best
}

func (m member) name() string { return probed.RivalName(m.Arg) }

// idle reports whether nothing comes of a member when it is alone.
func (m member) idle() bool { return m.unused && len(m.alone.changes) == 0 }

// A signature is what some arguments do to the compiler jobs, in a form in
// which independent effects add up.
type signature struct {
	changes []string // sorted
	unused  []string // sorted
	// After an error the driver does not report unused arguments.
	refused  bool
	reshaped bool
}

func (b *bench) signature(members ...member) signature {
	var args []*options.Arg
	for _, m := range members {
		args = append(args, m.Arg)
	}
	o := b.try(args...)
	s := signature{reshaped: o.Reshaped || o.Crashed, refused: len(o.Errors) > 0}
	for i, d := range o.Jobs {
		job := string(rune('0' + i))
		for _, u := range d.Added {
			s.changes = append(s.changes, job+"+"+u.Words)
		}
		for _, unit := range d.Removed {
			s.changes = append(s.changes, job+"-"+unit)
		}
	}
	// These include the words that repeat the command line, and so depend on every option.
	s.changes = slices.DeleteFunc(s.changes, func(change string) bool { return describesMachine(change[2:]) })
	for _, text := range o.Errors {
		if slices.ContainsFunc(members, func(m member) bool { return m.unused && m.In(options.TargetSpecific) && text == b.unusedError(m.Arg) }) {
			s.unused = append(s.unused, text)
		} else {
			s.changes = append(s.changes, "!!"+text)
		}
	}
	for _, text := range o.Warnings {
		if text, _, _ = strings.Cut(text, " [-W"); strings.HasPrefix(text, unusedWarning) {
			s.unused = append(s.unused, text)
		} else {
			s.changes = append(s.changes, "!?"+text)
		}
	}
	s.changes, s.unused = union(s.changes, nil), union(s.unused, nil)
	return s
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// isSum reports whether two sets of arguments together do what each does alone.
func (s signature) isSum(a, b signature) bool {
	return !s.reshaped && slices.Equal(s.changes, union(a.changes, b.changes)) &&
		(s.refused || slices.Equal(s.unused, union(a.unused, b.unused)))
}

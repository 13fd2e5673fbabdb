package main

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// The samples that templates are made from occur nowhere else in a listing.
const (
	sampleWord   = "qzword"
	sampleNumber = "700000001"
	// A template covers every value only if it also holds for this one.
	samplePunctuated = "qz,a=b:c/d.e"
)

// vocabulary holds the values that are tried on an option which does not hand
// on whatever it is given, since few options offer theirs to completion.
var vocabulary = strings.Fields(`2 4 5 8 16 32 64 128 256 512 all none default auto on off true false yes no always never
	full fast thin strict static dynamic global local small large atomic single address zlib hidden used`)

// A profile holds an argument's effect on each kind of job.
type profile [probed.Kinds]probed.Effect

func (p *profile) equal(q *profile) bool { return slices.EqualFunc(p[:], q[:], same) }

// A study is all that is tried of one release.
type study struct {
	*driver
	benches []*bench
}

// learn returns the profiles of one spelling, by value or pattern.
func (s *study) learn(a *options.Arg) map[string]*profile {
	if a.WithValue(sampleWord) == nil {
		return map[string]*profile{probed.AnyValue: s.profile(a, nil)}
	}
	word := s.template(a, sampleWord, nil)
	exact := map[string]*profile{}
	values := append([]string{"", "0", "1", samplePunctuated}, s.offered(a)...)
	number := word
	if b := s.choosy(word); b != nil {
		number = s.template(a, sampleNumber, word)
		values = append(append(values, "3"), b.screen(a, word, number)...)
	}
	for _, v := range values {
		// Given a list with nothing in it, the driver may read past its end.
		if exact[v] = new(profile); len(a.WithValue(v).Values) > 0 {
			exact[v] = s.profile(a.WithValue(v), word)
		}
	}
	learnt := map[string]*profile{
		probed.AnyValue:  confirmed(word, exact, func(v string) bool { return v != "" && !probed.IsNumber(v) }),
		probed.AnyNumber: confirmed(number, exact, func(v string) bool { return probed.IsNumber(v) && v != "0" && v != "1" }),
	}
	delete(exact, samplePunctuated)
	for v, p := range exact {
		general := learnt[probed.AnyValue]
		if probed.IsNumber(v) {
			general = learnt[probed.AnyNumber]
		}
		// That an arbitrary number is refused is not worth a row.
		if !general.filled(v).equal(p) && (v != "3" || !slices.ContainsFunc(p[:], refusesValue)) {
			learnt[v] = p
		}
	}
	if learnt[probed.AnyNumber].equal(learnt[probed.AnyValue]) {
		delete(learnt, probed.AnyNumber)
	}
	return learnt
}

// profile tries an argument on every scenario, except where the same option
// with another value went unused: no job there reads the value.
func (s *study) profile(a *options.Arg, other *profile) *profile {
	p := new(profile)
	for _, b := range s.benches {
		var effects []probed.Effect
		for i, kind := range b.kinds {
			switch {
			case kind == skip:
			case other != nil && same(other[kind], probed.Effect{Use: probed.Unused}):
				p[kind] = other[kind]
			default:
				if effects == nil {
					effects = b.effects(a)
				}
				p[kind] = effects[i]
			}
		}
	}
	return p
}

func (s *study) template(a *options.Arg, sample string, other *profile) *profile {
	return s.profile(a.WithValue(sample), other).replaced(sample, probed.TheValue)
}

func (p *profile) filled(value string) *profile { return p.replaced(probed.TheValue, value) }

func (p *profile) replaced(old, new string) *profile {
	q := *p
	for kind, e := range q {
		q[kind] = replaced(e, old, new)
	}
	return &q
}

// confirmed returns a template without the effects that refuse its sample, or
// that any value which it must cover contradicts.
func confirmed(template *profile, exact map[string]*profile, covers func(value string) bool) *profile {
	p := *template
	for v := range exact {
		for kind, e := range template.filled(v) {
			if refusesValue(e) || covers(v) && !same(e, exact[v][kind]) {
				p[kind] = doubt(probed.Kind(kind), template, exact)
			}
		}
	}
	return &p
}

// doubt returns the effect of a value that is not known. If the values that are
// known change other tools only, a rule for such a tool may yet account for it.
func doubt(kind probed.Kind, template *profile, exact map[string]*profile) probed.Effect {
	elsewhere := false
	for _, p := range append(slices.Collect(maps.Values(exact)), template) {
		if len(p[kind].Add)+len(p[kind].Remove) > 0 {
			return probed.Effect{}
		}
		elsewhere = elsewhere || p[kind].Elsewhere
	}
	if !elsewhere {
		return probed.Effect{}
	}
	return probed.Effect{Use: probed.Used, Elsewhere: true}
}

// offered returns the values that the driver offers to shell completion,
// except the one that stands for the machine.
func (s *study) offered(a *options.Arg) []string {
	request := "--autocomplete=" + a.Spelling()
	if !strings.HasSuffix(request, "=") {
		request += "," // ends the word
	}
	answer, err := s.sandbox.Run(request)
	if err != nil {
		log.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(answer.Output, "\n"), func(v string) bool {
		return v == "" || v == "native" || strings.HasPrefix(v, "-")
	})
}

// choosy returns a scenario in which an option looks at its value and does not
// hand it on, best one that refuses it, or nil.
func (s *study) choosy(word *profile) *bench {
	handsOn := slices.ContainsFunc(word[:], mentionsValue)
	for _, wanted := range []func(probed.Effect) bool{
		refusesValue,
		func(e probed.Effect) bool { return !handsOn && e.Use != probed.Unused && len(e.Messages) == 0 },
	} {
		for _, b := range s.benches {
			if slices.ContainsFunc(b.kinds, func(k probed.Kind) bool { return k != skip && wanted(word[k]) }) {
				return b
			}
		}
	}
	return nil
}

// screen returns the values of the vocabulary that the scenario accepts and
// that the templates do not explain.
func (b *bench) screen(a *options.Arg, word, number *profile) []string {
	return slices.DeleteFunc(slices.Clone(vocabulary), func(v string) bool {
		template := word
		if probed.IsNumber(v) {
			template = number
		}
		for i, e := range b.effects(a.WithValue(v)) {
			if kind := b.kinds[i]; kind != skip && !refusesValue(e) && !same(e, replaced(template[kind], probed.TheValue, v)) {
				return false
			}
		}
		return true
	})
}

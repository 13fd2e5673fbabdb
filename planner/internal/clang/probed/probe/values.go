package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/clang/probed/facts"
)

// vocabulary holds the values that are tried on a new option which does not
// hand on whatever it is given, since few options offer theirs to completion.
var vocabulary = strings.Fields(`2 4 5 8 16 32 64 128 256 512 all none default auto on off true false yes no always never
	full fast thin strict static dynamic global local small large atomic single address zlib hidden used`)

// An option that offers more values than this, such as -std=, is left to a written rule.
const maxOffered = 24

// offered returns the values in the driver's answer to shell completion,
// except the one that stands for the machine.
func offered(answer string) []string {
	values := slices.DeleteFunc(strings.Split(answer, "\n"), func(v string) bool { return v == "" || v == "native" || strings.HasPrefix(v, "-") })
	if len(values) > maxOffered {
		return nil
	}
	return values
}

// A sampling holds the effects of an option on a scenario's jobs, by value or pattern.
type sampling struct {
	*option
	found  map[string][]probed.Effect
	choosy bool // it looks at its value and does not just hand it on
}

// studyValues finds out how far the patterns of some options reach.
func (b *bench) studyValues(unsettled []*option) {
	var all []*sampling
	for _, o := range unsettled {
		all = append(all, &sampling{option: o, found: map[string][]probed.Effect{}})
	}
	b.sample(all, func(*sampling) []string { return []string{probed.AnyValue} })
	// No job reads the value of an unused option, and an unknown effect stays so.
	all = slices.DeleteFunc(all, func(s *sampling) bool { return !b.anyJob(s, probed.AnyValue, isUsed) })
	b.sample(all, func(s *sampling) []string {
		s.handsOn = s.handsOn || b.anyJob(s, probed.AnyValue, mentionsValue)
		s.choosy = b.anyJob(s, probed.AnyValue, func(e probed.Effect) bool { return refusesValue(e) || !s.handsOn && len(e.Messages) == 0 })
		if !s.choosy {
			return nil
		}
		return []string{probed.AnyNumber}
	})
	b.sample(all, b.valuesToTry)
	for _, s := range all {
		b.keepNews(s)
		for job, kind := range b.ownJobs() {
			s.conclude(job, s.facts[kind])
		}
	}
}

func isUsed(e probed.Effect) bool { return e.Use == probed.Used }

func (b *bench) anyJob(s *sampling, value string, holds func(probed.Effect) bool) bool {
	for job := range b.ownJobs() {
		if holds(s.found[value][job]) {
			return true
		}
	}
	return false
}

func (b *bench) sample(all []*sampling, values func(*sampling) []string) {
	var questions []*question
	of := map[*option]*sampling{}
	for _, s := range all {
		of[s.option] = s
		for _, value := range values(s) {
			// Given a list with nothing in it, the driver may read past its end.
			if len(s.with(value).Values) > 0 {
				questions = append(questions, b.question(s.option, value, func(kind probed.Kind) probed.Effect { return b.expect(s, kind, value) }))
			}
		}
	}
	b.answer(questions)
	for _, q := range questions {
		of[q.option].found[q.value] = q.effects
	}
}

// expect returns what is known of a value, or else what its pattern has just done.
func (b *bench) expect(s *sampling, kind probed.Kind, value string) probed.Effect {
	job := slices.Index(b.kinds, kind)
	if _, known := s.facts[kind][value]; known || value == probed.AnyValue || !b.standsFor(job) {
		return s.facts[kind].At(value)
	}
	return s.pattern(value)[job]
}

func (s *sampling) pattern(value string) []probed.Effect {
	if number := s.found[probed.AnyNumber]; number != nil && probed.IsNumber(value) {
		return number
	}
	return s.found[probed.AnyValue]
}

// valuesToTry holds the vocabulary once where an option refuses its sample, and once where it accepts it.
func (b *bench) valuesToTry(s *sampling) []string {
	values := append([]string{"", "0", "1", samplePunctuated}, s.values...)
	if s.choosy {
		values = append(values, "3")
	}
	if refuses := b.anyJob(s, probed.AnyValue, refusesValue); s.choosy && s.isNew && !s.screened[refuses] {
		s.screened[refuses], values = true, append(values, vocabulary...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// keepNews forgets the words of the vocabulary that were refused, or that the
// patterns explain. The others are tried on every later scenario too.
func (b *bench) keepNews(s *sampling) {
	for _, value := range vocabulary {
		if s.found[value] == nil || slices.Contains(s.values, value) {
			continue
		}
		news := false
		for job := range b.ownJobs() {
			e := s.found[value][job]
			news = news || !refusesValue(e) && !facts.Same(filled(e, value), filled(s.pattern(value)[job], value))
		}
		if news {
			s.values = append(s.values, value)
		} else {
			delete(s.found, value)
		}
	}
}

// conclude writes what the samples show about one job.
func (s *sampling) conclude(job int, into facts.ByValue) {
	clear(into)
	into[""] = probed.Effect{}
	for value, effects := range s.found {
		// That an arbitrary value is refused is not worth a line.
		if value != samplePunctuated && (value != "3" || !refusesValue(effects[job])) {
			into[value] = effects[job]
		}
	}
	into[probed.AnyValue] = s.extended(job, probed.AnyValue, func(v string) bool { return v != "" && !probed.IsNumber(v) })
	into[probed.AnyNumber] = s.extended(job, sampleNumber, func(v string) bool { return probed.IsNumber(v) && v != "0" && v != "1" })
}

// extended returns the effect of a sample if it may stand for all the values
// that its pattern covers: it is no refusal, and none of them contradicts it.
func (s *sampling) extended(job int, sample string, covers func(value string) bool) probed.Effect {
	e := s.pattern(sample)[job]
	contradicts := func(v string) bool {
		return !isPattern(v) && covers(v) && !facts.Same(filled(e, v), filled(s.found[v][job], v))
	}
	if !refusesValue(e) && !slices.ContainsFunc(slices.Collect(maps.Keys(s.found)), contradicts) {
		return e
	}
	// If the values that are known change other tools only, a rule for such a
	// tool may yet account for the rest.
	elsewhere := false
	for _, effects := range s.found {
		if len(effects[job].Add)+len(effects[job].Remove) > 0 {
			return probed.Effect{}
		}
		elsewhere = elsewhere || effects[job].Elsewhere
	}
	if !elsewhere {
		return probed.Effect{}
	}
	return probed.Effect{Use: probed.Used, Elsewhere: true}
}

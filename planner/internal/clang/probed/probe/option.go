package main

import (
	"iter"
	"maps"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/clang/probed/facts"
)

// The samples that patterns are tried with occur nowhere else in a listing.
const (
	sampleWord   = "qzword"
	sampleNumber = "700000001"
	// A pattern covers every value only if it also holds for this one.
	samplePunctuated = "qz,a=b:c/d.e"
)

// passesFlags lists the options whose value becomes a word of the compiler's
// own. They are tried with a flag, since any other word would read as a value
// of whatever flag stands before it.
var passesFlags = []string{"-Xclang", "-Xclangas", "-Xpreprocessor", "-Wp,"}

// loners lists the options that silence or reword what the others are watched by.
var loners = []string{
	"-w", "-Qunused-arguments", "--start-no-unused-arguments", "-fmessage-length=", "-fno-diagnostics-show-option",
	"-fdiagnostics-format=", "-fdiagnostics-show-category=", "-pedantic-errors", "-fmodules-driver",
}

// An option is one spelling under study.
type option struct {
	*options.Arg
	facts   *facts.Spelling // they start as those of the neighbouring release
	isNew   bool            // there were none
	changed bool            // the driver has contradicted one

	values   []string // worth trying beside the samples
	handsOn  bool     // some job is given its value
	screened map[bool]bool
	// analogies holds what was found where an earlier kind of job had some
	// expectation. A kind with the same expectation is likely to follow suit.
	analogies map[analogy]probed.Effect
}

type analogy struct{ value, expected string }

func newOption(a *options.Arg, known *facts.Spelling) *option {
	o := &option{Arg: a, facts: known, isNew: known == nil, screened: map[bool]bool{}, analogies: map[analogy]probed.Effect{}}
	if o.isNew {
		o.facts, o.changed = likeliestFacts(a), true
	}
	o.values = slices.DeleteFunc(o.facts.Values(), isPattern)
	return o
}

// likeliestFacts guesses that a new option is handed to the compiler, and means nothing to other tools.
func likeliestFacts(a *options.Arg) *facts.Spelling {
	s := facts.NewSpelling()
	for kind := range probed.Kinds {
		if kind < probed.Assembler {
			s[kind][probed.AnyValue] = probed.Effect{Use: probed.Used, Add: []probed.Unit{{Words: probed.TheArg}}}
		} else if kind > probed.Assembler && a.In(class.CompileOnly) {
			s[kind][probed.AnyValue] = probed.Effect{Use: probed.Used}
		}
	}
	return s
}

func isPattern(value string) bool { return value == probed.AnyValue || value == probed.AnyNumber }

func (o *option) takesValue() bool { return o.WithValue(sampleWord) != nil }

// sample returns the value that stands for a pattern, or any other value as it is.
func (o *option) sample(value string) string {
	switch {
	case value == probed.AnyValue && o.Is(passesFlags...):
		return "-" + sampleWord
	case value == probed.AnyValue:
		return sampleWord
	case value == probed.AnyNumber:
		return sampleNumber
	}
	return value
}

// with returns the option with a value or the sample of a pattern.
func (o *option) with(value string) *options.Arg {
	if !o.takesValue() {
		return o.Arg
	}
	return o.WithValue(o.sample(value))
}

// A question asks what an option with one value does to the jobs of a scenario.
type question struct {
	trial
	option   *option
	value    string
	expected []probed.Effect // by job
	effects  []probed.Effect // the guess, and then the answer
}

func (b *bench) question(o *option, value string, expect func(probed.Kind) probed.Effect) *question {
	q := &question{trial: trial{args: []*options.Arg{o.with(value)}}, option: o, value: value}
	for job, kind := range b.kinds {
		expected := expect(kind)
		guess, ok := o.analogies[analogy{value, facts.Text(expected)}]
		if !ok || !b.standsFor(job) {
			guess = expected
		}
		q.expected, q.effects = append(q.expected, expected), append(q.effects, guess)
	}
	if !b.absent && !o.Is(loners...) {
		q.guess = b.foreseen(q.args[0], q.effects)
	}
	return q
}

// answer leaves the effects that were found in each question.
func (b *bench) answer(questions []*question) {
	var trials []*trial
	for _, q := range questions {
		trials = append(trials, &q.trial)
	}
	if b.absent {
		return
	}
	b.settle(trials)
	for _, q := range questions {
		for job := range b.ownJobs() {
			if q.outcome != nil {
				q.effects[job] = q.generalised(b.effect(q.outcome, q.args[0], job))
			}
			if q.expected[job].Use != probed.Unknown {
				q.option.analogies[analogy{q.value, facts.Text(q.expected[job])}] = q.effects[job]
			}
		}
	}
}

func (q *question) generalised(e probed.Effect) probed.Effect {
	if isPattern(q.value) {
		return facts.Replaced(e, q.option.sample(q.value), probed.TheValue)
	}
	return e
}

// ownJobs returns the kinds that the scenario stands for, by job.
func (b *bench) ownJobs() iter.Seq2[int, probed.Kind] {
	return func(yield func(int, probed.Kind) bool) {
		for job, kind := range b.kinds {
			if b.standsFor(job) && !yield(job, kind) {
				return
			}
		}
	}
}

// study holds every fact about the scenario's jobs against the driver, and
// learns anew what the values of an option do where its pattern has changed.
func (b *bench) study(all []*option) {
	var questions []*question
	for _, o := range all {
		for _, value := range b.learned(o) {
			questions = append(questions, b.question(o, value, func(kind probed.Kind) probed.Effect { return o.facts[kind].At(value) }))
		}
	}
	b.answer(questions)
	var unsettled []*option
	for _, q := range questions {
		if o := q.option; b.adopt(q) && isPattern(q.value) && o.takesValue() && !o.Is(passesFlags...) && !slices.Contains(unsettled, o) {
			unsettled = append(unsettled, o)
		}
	}
	b.studyValues(unsettled)
}

// learned returns the values and patterns for which the facts hold the
// effect on the scenario. What is unknown stays unknown.
func (b *bench) learned(o *option) []string {
	values := map[string]bool{}
	for _, kind := range b.ownJobs() {
		for value, e := range o.facts[kind] {
			if e.Use != probed.Unknown {
				values[value] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(values), facts.CompareValues)
}

// adopt writes an answer into the facts, and reports whether it was news.
func (b *bench) adopt(q *question) (news bool) {
	o, value := q.option, q.option.sample(q.value)
	for job, kind := range b.ownJobs() {
		old, found := q.expected[job], q.effects[job]
		if old.Use == probed.Unknown || !o.isNew && facts.Same(filled(old, value), filled(found, value)) {
			found = old
		} else {
			news = true
		}
		o.facts[kind][q.value] = found
	}
	o.changed = o.changed || news
	return news
}

func filled(e probed.Effect, value string) probed.Effect {
	return facts.Replaced(e, probed.TheValue, value)
}

package log

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

// An outcome decides which errors of a log count. Those of a configure probe do
// not, nor those that make ignores, nor those that a sign of success follows.
type outcome struct {
	counted errorSet
	// held are the errors that do not count, unless the build stops before it compiles again.
	held        errorSet
	probing     bool
	lastCompile int // the line of the last compile that is no probe
}

// An errorSet is the errors of one part of a log.
type errorSet struct {
	explained []report.Failure
	// Of the others, only the first of each kind is kept. Their Line is 0 if there is none.
	firstError, firstStop report.Failure
}

// current returns the set that takes a new error.
func (o *outcome) current() *errorSet {
	if o.probing {
		return &o.held
	}
	return &o.counted
}

// compiled notes a compile that is no probe.
func (o *outcome) compiled(line int) { o.probing, o.held, o.lastCompile = false, errorSet{}, line }

// follow moves on by the sign of one line.
func (o *outcome) follow(s sign, text string) {
	switch {
	case s == gaveUp, s == stepFailed && !namesProbe(text), s == buildStopped && !o.probing:
		o.counted.merge(o.held)
		o.probing, o.held = false, errorSet{}
	case s == probeStarts:
		o.probing, o.held = true, errorSet{}
	case namesProbe(text):
		o.probing = true
	case s == probeEnds:
		o.probing = false
	case s == setupDone:
		o.probing, o.held = false, errorSet{}
	case s == errorIgnored:
		o.current().dropAfter(o.lastCompile)
	case s == succeeded:
		// A parallel make finishes other targets after one has failed, and only then stops.
		o.held.merge(o.counted)
		o.probing, o.counted = false, errorSet{}
	}
}

// failures returns the errors that count. One that offdrv cannot explain is
// given only if no other shows that the build fails.
func (o *outcome) failures() []report.Failure {
	set := o.counted
	if o.probing && o.lastCompile == 0 {
		set.explained = slices.Clone(set.explained)
		set.merge(o.held) // the text is about the probe itself
	}
	switch {
	case slices.ContainsFunc(set.explained, func(f report.Failure) bool { return f.Stops }):
	case set.firstError.Line > 0:
		return slices.Concat([]report.Failure{set.firstError}, set.explained[:min(len(set.explained), maxFailures-1)])
	case set.firstStop.Line > 0:
		return slices.Concat([]report.Failure{set.firstStop}, set.explained[:min(len(set.explained), maxFailures-1)])
	}
	return set.explained
}

func (s *errorSet) has(cause string) bool {
	return slices.ContainsFunc(s.explained, func(f report.Failure) bool { return f.Cause == cause })
}

// add adds an explained error. Those with one cause count as one.
func (s *errorSet) add(f report.Failure) {
	if i := slices.IndexFunc(s.explained, func(old report.Failure) bool { return old.Cause == f.Cause }); i >= 0 {
		s.explained[i].Count += f.Count
	} else if len(s.explained) < maxFailures {
		s.explained = append(s.explained, f)
	}
}

func (s *errorSet) merge(other errorSet) {
	for _, f := range other.explained {
		s.add(f)
	}
	if s.firstError.Line == 0 {
		s.firstError = other.firstError
	}
	if s.firstStop.Line == 0 {
		s.firstStop = other.firstStop
	}
}

// dropAfter forgets the errors of compilers and programs that stand after a line.
func (s *errorSet) dropAfter(line int) {
	s.explained = slices.DeleteFunc(s.explained, func(f report.Failure) bool { return f.Line > line })
	if s.firstError.Line > line {
		s.firstError = report.Failure{}
	}
}

// readSign follows a line's sign, and keeps the line if it is the first to show a failure.
func (f *failures) readSign(text string, line int) {
	text = messageIn(text)
	known := noSign
	if f.current().firstError.Line > 0 {
		known = toolError // a log may have very many, and their patterns are expensive
	}
	s := signOf(text, known)
	f.follow(s, text)
	first := &f.current().firstStop
	if s == toolError {
		first = &f.current().firstError
	}
	if first.Line > 0 || !slices.Contains([]sign{toolError, stepFailed, buildStopped, gaveUp}, s) {
		return
	}
	*first = report.Failure{Line: line, Message: text, Count: 1, Stops: true, Cause: "offdrv cannot explain this error", Fixes: []string{}}
	for _, c := range slices.Backward(f.recent) {
		// In a parallel build the last command need not be the one that failed.
		if c.failed && line-c.line == 1 && s == toolError || namesFile(text, c.entry.File) || namesFile(text, c.entry.Output) {
			first.Command, first.CommandLine, first.File = c.Words, c.entry.Line, c.entry.File
			return
		}
	}
}

// namesFile reports whether a message has a word that is a file's path.
func namesFile(text, file string) bool {
	words := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" :()[]\"'", c) })
	return strings.Contains(spell.Base(file), ".") && slices.ContainsFunc(words, func(word string) bool { return isSameFile(cleanPath(word), cleanPath(file)) })
}

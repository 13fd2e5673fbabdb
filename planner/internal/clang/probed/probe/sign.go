package main

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// A sign is one thing that arguments change in a listing. The signs of
// independent arguments add up, which lets one run try many.
type sign struct {
	sort sort
	job  int
	text string
}

type sort uint8

const (
	added sort = iota
	removed
	warning
	toolChange
	unusedAsWarning
	unusedAsError // of an option that is specific to a target
	refusal
	reshape
)

type signs map[sign]bool

func (s signs) has(sorts ...sort) bool {
	for one := range s {
		if slices.Contains(sorts, one.sort) {
			return true
		}
	}
	return false
}

func (s signs) only(sorts ...sort) signs {
	kept := signs{}
	for one := range s {
		if slices.Contains(sorts, one.sort) {
			kept[one] = true
		}
	}
	return kept
}

func (s signs) within(others signs) bool {
	for one := range s {
		if !others[one] {
			return false
		}
	}
	return true
}

// names reports whether a sign is plainly about an argument.
func (s sign) names(a *options.Arg) bool {
	if s.sort == added {
		return s.text == strings.Join(a.Render(), " ")
	}
	return strings.Contains(s.text, "'"+fact.Echo(a)+"'") || strings.Contains(s.text, "'"+a.Spelling()+"'") ||
		strings.Contains(s.text, "'"+probed.HandedOn(a)+"'")
}

// seen returns the signs in the outcome of some arguments.
func (b *bench) seen(o *outcome, args []*options.Arg) signs {
	s, written, unusedErrors := signs{}, map[string]bool{}, map[string]bool{}
	for _, a := range args {
		written[strings.Join(a.Render(), "\x00")] = true
		unusedErrors[b.unusedError(a)] = a.In(class.TargetSpecific)
	}
	if o.reshaped || o.crashed {
		s[sign{sort: reshape}] = true
	} else if o.toolsChanged {
		s[sign{sort: toolChange}] = true
	}
	for job, d := range o.jobs {
		if !b.standsFor(job) {
			continue
		}
		for _, u := range d.added {
			if written[u.Words] || !isLeftOut(u.Words) {
				s[sign{added, job, strings.ReplaceAll(u.Words, "\x00", " ")}] = true
			}
		}
		for _, unit := range slices.DeleteFunc(slices.Clone(d.removed), isLeftOut) {
			s[sign{removed, job, strings.ReplaceAll(unit, "\x00", " ")}] = true
		}
	}
	for _, text := range o.errors {
		s[errorSign(text, unusedErrors[text])] = true
	}
	for _, text := range o.warnings {
		s[warningSign(text)] = true
	}
	return s
}

func errorSign(text string, ofUnused bool) sign {
	if ofUnused {
		return sign{sort: unusedAsError, text: text}
	}
	return sign{sort: refusal, text: text}
}

func warningSign(text string) sign {
	if strings.HasPrefix(text, unusedPrefix) {
		text, _, _ = strings.Cut(text, " [-W")
		return sign{sort: unusedAsWarning, text: text}
	}
	return sign{sort: warning, text: text}
}

// foreseen returns the signs of an argument that has these effects on the
// scenario's jobs, or nil if one of the effects is unknown.
func (b *bench) foreseen(a *options.Arg, effects []probed.Effect) signs {
	s, unused := signs{}, true
	for job, e := range effects {
		at := probed.Occurrence{Arg: a, Target: options.Target{Triple: options.Triple(b.triple(job)), Arch: b.arch}}
		for _, m := range e.Messages {
			if text := at.Text(m); m.Error {
				s[errorSign(text, a.In(class.TargetSpecific) && text == b.unusedError(a))] = true
			} else if m.Group != "" {
				s[warningSign(text+" [-W"+m.Group+"]")] = true
			} else {
				s[warningSign(text)] = true
			}
		}
		if !b.standsFor(job) {
			continue
		}
		if e.Use == probed.Unknown {
			return nil
		}
		unused = unused && e.Use == probed.Unused
		if e.Elsewhere {
			s[sign{sort: toolChange}] = true
		}
		for _, u := range e.Add {
			s[sign{added, job, strings.Join(at.Words(u.Words), " ")}] = true
		}
		for _, unit := range e.Remove {
			s[sign{removed, job, strings.Join(at.Words(unit), " ")}] = true
		}
	}
	if unused && a.In(class.TargetSpecific) {
		s[errorSign(b.unusedError(a), true)] = true
	} else if unused {
		s[warningSign(unusedWarning(a))] = true
	}
	return s
}

package options

import (
	"slices"
)

// A Scope is a rule that confines arguments to some targets. Clang's -Xarch_
// and -Xopenmp-target and offdrv's patterns differ only in how they match.
type Scope struct {
	Flag    *Arg     // the argument that carries the rule
	Pattern string   // the ID, side, triple or pattern, as written
	Args    Args     // the arguments inside
	Targets []Target // what it matches, the host included
	Triples []Triple // the device triples that it covers whole, and so reaches the link of

	own     bool
	matches func(Target) bool // of one of offdrv's rules, once its pattern is read
}

// NewScope makes an argument the flag of a rule: offdrv's own, or the compiler's.
func NewScope(flag *Arg, pattern string, own bool) *Scope {
	flag.Carries = &Scope{Flag: flag, Pattern: pattern, own: own}
	return flag.Carries
}

// SetPattern says which targets one of offdrv's rules matches.
func SetPattern(s *Scope, matches func(Target) bool) { s.matches = matches }

// MatchPattern works out what one of offdrv's rules reaches, once the command's targets are known.
func MatchPattern(c *Command, s *Scope) {
	Match(c, s, s.matches, func(t Target) bool {
		return !slices.ContainsFunc(c.Targets, func(other Target) bool { return other.Triple == t.Triple && !s.matches(other) })
	})
}

// Match works out what any rule reaches, given which targets it matches and
// whether it covers the whole triple of one of them.
func Match(c *Command, s *Scope, matches, covers func(Target) bool) {
	if matches(c.Host) {
		s.Targets = append(s.Targets, c.Host)
	}
	var last Target
	for _, t := range c.Targets {
		if !matches(t) {
			continue
		}
		if t.WholeTriple() != last && !slices.Contains(s.Triples, t.Triple) && covers(t) {
			s.Triples = append(s.Triples, t.Triple)
		}
		s.Targets, last = append(s.Targets, t), t.WholeTriple()
	}
}

// IsPattern reports whether the rule is one of offdrv's own, which no compiler takes.
func (s *Scope) IsPattern() bool { return s.own }

// Reaches reports whether a job for t sees the rule's arguments. A host target
// that carries a device's arch also sees the rules for that one arch.
func (s *Scope) Reaches(t Target) bool {
	switch {
	case !t.Device:
		return len(s.Targets) > 0 && !s.Targets[0].Device || t.Arch != "" && s.singlesOut(t.Arch)
	case t.IsWholeTriple():
		return slices.Contains(s.Triples, t.Triple)
	}
	return slices.Contains(s.Targets, t)
}

// singlesOut reports whether the rule acts as -Xarch_ does for one arch, and not on its whole triple.
func (s *Scope) singlesOut(arch string) bool {
	return slices.ContainsFunc(s.Targets, func(t Target) bool { return t.Arch == arch && !slices.Contains(s.Triples, t.Triple) })
}

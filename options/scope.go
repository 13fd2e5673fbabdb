package options

import (
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Scope is a rule that confines arguments to some targets. Clang's -Xarch_
// and -Xopenmp-target and offdrv's patterns differ only in how they match.
type Scope struct {
	Flag    *Arg     // the argument that carries the rule
	Pattern string   // the ID, side, triple or pattern, as written
	Args    Args     // the arguments inside
	Targets []Target // what it matches, the host included
	Triples []Triple // the device triples that it covers whole, and so reaches the link of

	kind    scopeKind
	pattern *pattern
	fault   string // the error to report if it matches, with %s for the flag
	release *release.Profile
}

type scopeKind uint8

const (
	byPattern      scopeKind = iota // offdrv's own rules
	bySide                          // -Xarch_host, -Xarch_device
	byArch                          // -Xarch_ID, -Xarch_TRIPLE
	byOpenMPTriple                  // -Xopenmp-target
)

func (p *parser) newScope(flag *Arg, kind scopeKind, name string) *Scope {
	flag.Carries = &Scope{Flag: flag, Pattern: name, kind: kind, release: p.Release}
	p.Scopes = append(p.Scopes, flag.Carries)
	return flag.Carries
}

// IsPattern reports whether the rule is one of offdrv's own, which no Clang takes.
func (s *Scope) IsPattern() bool { return s.kind == byPattern }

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

// namesTriple reports whether one of Clang's rules names all of t's side or triple.
func (s *Scope) namesTriple(t Target) bool {
	switch s.kind {
	case bySide:
		return t.Device == (s.Pattern == "device")
	case byArch:
		return s.Pattern == t.Triple.Arch() && s.release.Has(release.XarchTakesTripleArch) ||
			(s.Pattern == string(t.Triple) || s.Pattern == "amdgpu" && t.Triple.IsAMDGPU()) && s.release.Has(release.XarchTakesTriple)
	case byOpenMPTriple:
		return t.Device && t.Model == OpenMP && (s.Pattern == "" || Triple(s.Pattern).Complete() == t.Triple)
	}
	return false
}

func (s *Scope) matches(t Target) bool {
	if s.kind == byPattern {
		return s.pattern.matches(t)
	}
	return s.namesTriple(t) || s.kind == byArch && t.Arch != "" && s.Pattern == t.Arch
}

// resolveScopes works out what each rule reaches, now that the targets are known.
func (p *parser) resolveScopes() {
	all := append([]Target{p.Host}, p.Targets...)
	for _, s := range p.Scopes {
		for _, t := range all {
			if s.matches(t) {
				s.Targets = append(s.Targets, t)
			}
		}
		for i, t := range s.Targets {
			firstOfTriple := i == 0 || s.Targets[i-1].WholeTriple() != t.WholeTriple()
			if t.Device && firstOfTriple && !slices.Contains(s.Triples, t.Triple) && p.covers(s, t) {
				s.Triples = append(s.Triples, t.Triple)
			}
		}
		p.checkScope(s)
	}
}

// covers reports whether a rule acts on the whole of t's triple.
func (p *parser) covers(s *Scope, t Target) bool {
	if s.kind != byPattern {
		return s.namesTriple(t)
	}
	return !slices.ContainsFunc(p.Targets, func(other Target) bool {
		return other.Triple == t.Triple && !slices.Contains(s.Targets, other)
	})
}

func (p *parser) checkScope(s *Scope) {
	switch {
	case len(s.Targets) == 0, p.lenient && s.kind != byPattern:
	case s.fault != "" && s.Targets[0].Device && !p.compilesDevice():
		// No job looks at the rule.
	case s.fault != "":
		addNotes(p.errorAt(s.Flag, s.fault, s.Flag), p.hintRefusedRule(s))
	case s.kind == byOpenMPTriple && s.Pattern == "":
		if triples := p.given("--offload-targets="); triples == nil || len(triples.Values) != 1 {
			p.errorAt(s.Flag, "cannot deduce implicit triple value for -Xopenmp-target, specify triple using -Xopenmp-target=<triple>").
				Notef("write -Xopenmp-target=%s %s", s.Targets[0].Triple, s.Flag.Value())
		}
	case s.kind == byPattern && s.Targets[0].Device:
		for _, a := range s.Args {
			p.checkProcessorInRule(a)
			p.checkLinkerOptionInRule(a)
		}
	}
}

// checkProcessorInRule lets a rule repeat its GPU in -mcpu= or -march=, which
// then says nothing new, and refuses another.
func (p *parser) checkProcessorInRule(a *Arg) {
	if !a.Is("-mcpu=", "-march=") {
		return
	}
	id, _ := gpu.ParseID(a.Value())
	for _, t := range a.Scope.Targets {
		switch {
		case t.ID.Processor == nil:
		case id.Processor == t.ID.Processor && t.ID.Settings.Satisfies(id.Settings):
			a.Inert = true
		default:
			p.errorAt(a, "'%s' in %s names another processor than the target %s", a, a.Quoted(), t).
				Notef("a rule says how to compile, never what; add a target with --offload=%s", a.Value())
			return
		}
	}
}

// checkLinkerOptionInRule refuses to give a linker option to part of a triple:
// no release can keep it from the links of the other targets.
func (p *parser) checkLinkerOptionInRule(a *Arg) {
	if !a.In(LinkerInput) && !a.Is("-Xoffload-linker") {
		return
	}
	for _, t := range a.Scope.Targets {
		if !slices.Contains(a.Scope.Triples, t.Triple) {
			p.errorAt(a, "Clang %d cannot confine the linker option '%s' in %s to %s", p.Release.Number, a, a.Quoted(), t).
				Notef("linker options reach a whole triple; use the pattern %s", t.Triple.Arch())
			return
		}
	}
}

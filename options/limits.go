package options

import "slices"

// The limits on lists of targets. A few words can stand for very many entries,
// and the work for each rule grows with the targets, of which a real command
// has fewer than the GPU table has IDs.
const (
	maxEntries = 1_000_000
	maxTargets = 1000
)

// tooManyEntries refuses lists that pass the limit. An entry counts once for
// each triple that it may be added to.
func (p *parser) tooManyEntries(entries, triples int) bool {
	switch {
	case triples > maxTargets:
		p.refuseTooManyTargets()
	case entries*max(1, triples) > maxEntries:
		p.log.Errorf("the lists of targets pass the limit of a million entries")
	default:
		return false
	}
	return true
}

func (p *parser) refuseTooManyTargets() {
	p.log.Errorf("the command passes the limit of %d targets", maxTargets)
}

// An answer is what [parser.given] found for an option.
type answer struct {
	name string
	last *Arg
}

// given returns the last global option of a name, or nil. It remembers, so that
// asking once for each input or entry stays linear.
func (p *parser) given(name string) *Arg {
	i := slices.IndexFunc(p.answers, func(a answer) bool { return a.name == name })
	if i < 0 {
		i, p.answers = len(p.answers), append(p.answers, answer{name, p.Globals.Last(name)})
	}
	return p.answers[i].last
}

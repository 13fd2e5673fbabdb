package options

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

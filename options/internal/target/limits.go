package target

import "github.com/offdrv/offdrv/options/diag"

// The limits on lists of targets. A few words can stand for very many entries,
// and the work for each rule grows with the targets, of which a real command
// has fewer than the GPU table has IDs.
const (
	maxEntries = 1_000_000
	MaxTargets = 1000
)

// fits refuses lists that pass a limit once more entries are added. An entry
// counts once for each triple that it may be added to.
func (l *Lists) fits(more int, log *diag.Log) bool {
	switch {
	case len(l.Triples) > MaxTargets:
		RefuseTooMany(log)
	case (len(l.Entries)+more)*max(1, len(l.Triples)) > maxEntries:
		log.Errorf("the lists of targets pass the limit of a million entries")
	default:
		return true
	}
	return false
}

// RefuseTooMany refuses a command with more than MaxTargets targets.
func RefuseTooMany(log *diag.Log) {
	log.Errorf("the command passes the limit of %d targets", MaxTargets)
}

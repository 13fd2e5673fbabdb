package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// AssumptionNote says that an answer rests on a release which was only assumed,
// if it does: differs is asked about the command under each other release of
// its compiler. The note is "" if the answer is the same in all.
func (c *Command) AssumptionNote(assumed *release.Profile, differs func(*Command) bool) string {
	all := assumed.Family.Releases()
	var others []*release.Profile
	for _, other := range all {
		if other != assumed && differs(c.With([]string{"--emulate=" + other.String()})) {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return ""
	}
	first, last := others[0], others[len(others)-1]
	which := first.Title()
	if unbroken := slices.Index(all, last)-slices.Index(all, first) == len(others)-1; unbroken && len(others) > 2 {
		which += " to " + number(last)
	} else {
		for _, other := range others[1:] {
			which += " or " + number(other)
		}
	}
	return fmt.Sprintf("%s is only assumed, and this does not hold for %s; name the build's release, as in --emulate=%s", assumed.Title(), which, last)
}

func number(p *release.Profile) string {
	_, number, _ := strings.Cut(p.Title(), " ")
	return number
}

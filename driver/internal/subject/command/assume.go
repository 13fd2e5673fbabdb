package command

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

// MaxArgsToRetry keeps a huge line from being planned once for each release.
const MaxArgsToRetry = 2000

// NoteAssumption returns the [AssumptionNote] for a result of the command, or "" if its release
// was chosen. differs is asked about the plan of each other release that accepts the command.
func (c *Command) NoteAssumption(r *compilers.Result, differs func(*compilers.Result) bool) string {
	if !r.Invocation.Assumed || !canRetry(r.Args) {
		return ""
	}
	settings := c.Settings
	return AssumptionNote(r.Release, func(other *release.Profile) bool {
		settings.Emulate = other.String()
		again, err := compilers.Plan(c.Args(), settings)
		return err == nil && !again.Refused() && differs(again)
	})
}

func canRetry(args []*options.Arg) bool {
	fromFile := func(a *options.Arg) bool { return a.At.File != "" } // which may be a pipe, and read only once
	return len(args) > 0 && len(args) <= MaxArgsToRetry && !slices.ContainsFunc(args, fromFile)
}

// AssumptionNote names the other releases of a compiler under which an answer differs.
// It is "" if the answer is the same in all.
func AssumptionNote(assumed *release.Profile, differs func(*release.Profile) bool) string {
	all := assumed.Family.Releases()
	var others []*release.Profile
	for _, other := range all {
		if other != assumed && differs(other) {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return ""
	}
	first, last := others[0], others[len(others)-1]
	which := first.Title()
	if unbroken := slices.Index(all, last)-slices.Index(all, first) == len(others)-1; unbroken && len(others) > 2 {
		which += " to " + label.Number(last)
	} else {
		for _, other := range others[1:] {
			which += " or " + label.Number(other)
		}
	}
	return fmt.Sprintf("%s is only assumed, and this does not hold for %s; name your release, as in --emulate=%s", assumed.Title(), which, last)
}

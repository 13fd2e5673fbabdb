// Package assume says when an answer rests on a release that nothing chose.
package assume

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// MaxArgsToRetry keeps a huge line from being planned once for each release.
const MaxArgsToRetry = 2000

// Plan is driver.Plan, with a note on a refusal that another release would not make.
func Plan(args []string, settings options.Settings) (*driver.Result, error) {
	r, err := driver.Plan(args, settings)
	if err != nil || !r.Refused() {
		return r, err
	}
	note := Retry(r, args, settings, func(*driver.Result) bool { return true })
	if refusal := &r.Diagnostics[0]; note != "" {
		refusal.Notes = append(slices.Clip(refusal.Notes), note)
	}
	return r, nil
}

// Retry returns the [Note] for a result of these arguments, or "" if its release was
// chosen. differs is asked about the plan of each other release that accepts them.
func Retry(r *driver.Result, args []string, settings options.Settings, differs func(*driver.Result) bool) string {
	if !r.Invocation.Assumed || !canRetry(r.Args) {
		return ""
	}
	return Note(r.Release, func(other *release.Profile) bool {
		settings.Emulate = other.String()
		again, err := driver.Plan(args, settings)
		return err == nil && !again.Refused() && differs(again)
	})
}

func canRetry(args []*options.Arg) bool {
	fromFile := func(a *options.Arg) bool { return a.At.File != "" } // which may be a pipe, and read only once
	return len(args) > 0 && len(args) <= MaxArgsToRetry && !slices.ContainsFunc(args, fromFile)
}

// Note names the other releases of a compiler under which an answer differs.
// It is "" if the answer is the same in all.
func Note(assumed *release.Profile, differs func(*release.Profile) bool) string {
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

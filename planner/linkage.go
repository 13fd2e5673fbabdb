package planner

import "github.com/offdrv/offdrv/options"

// A Linkage says how the device code of separate commands meets in a link. It is
// a plain value, so it can outlive its plan.
type Linkage struct {
	// Form names the way in which the command's objects hold the device code that
	// is still to be linked, and in which its device link looks for it.
	Form string

	// Of a link:
	Links        bool // it has a device link for that code
	PicksArchs   bool // it builds the archs of its own line, and not those of its objects
	PicksTargets bool // it generates all code itself, so what its objects are meant for does not count

	// Of a compile:
	Asks   []options.Target // what its flags ask for; a whole triple if they leave the arch open
	Stored []string         // the flags that its objects hand to a link that picks, which come before the link's own

	// For fixes:
	ArchFlags       string // the flags that choose the command's targets
	RelocatableFlag string
	HowToLink       string // how to link the command's objects
}

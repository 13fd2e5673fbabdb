package verb

import (
	"bufio"

	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/driver/internal/picture"
	"github.com/offdrv/offdrv/planner"
)

// A Listing is one of Clang's own listings, with the flag that asks for it.
type Listing struct {
	Flag  string
	Write func(*bufio.Writer, *planner.Plan)
}

// Listings are in the order in which they beat one another, as in Clang.
var Listings = [...]Listing{
	{"-ccc-print-phases", listing.Phases},
	{"-ccc-print-bindings", listing.Bindings},
	{"-###", listing.Jobs},
}

// AskedListing returns the picture that a --format names, or else the listing
// that the command asks for. It reports false if there is neither.
func AskedListing(format string, p *planner.Plan) (Listing, bool) {
	switch format {
	case "dot":
		return Listing{"--format=dot", picture.Dot}, true
	case "mermaid":
		return Listing{"--format=mermaid", picture.Mermaid}, true
	}
	for _, l := range &Listings {
		if p.Globals.Has(l.Flag) {
			return l, true
		}
	}
	return Listing{}, false
}

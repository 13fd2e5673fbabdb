package cli

import (
	"bufio"
	"slices"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/planner"
)

type planCmd struct {
	Format string   `enum:"text" default:"text" help:"The format: ${enum}."`
	Args   []string `arg:"" optional:"" help:"Clang's arguments."`
}

// A listingFlag asks for one of Clang's own listings.
type listingFlag struct {
	flag  string
	write func(*bufio.Writer, *planner.Plan)
}

// As in Clang, the first of these that is present wins.
var listings = [...]listingFlag{
	{"-ccc-print-phases", listing.Phases},
	{"-ccc-print-bindings", listing.Bindings},
	{"-###", listing.Jobs},
}

func (c planCmd) Run(e *env, args tail) error {
	result, err := e.plan(args)
	if err != nil {
		return err
	}
	e.report(result.Diagnostics)
	if result.Refused() {
		return statusRefused
	}
	for _, l := range &listings {
		if result.Globals.Has(l.flag) {
			l.write(e.stdout, result.Plan)
			return nil
		}
	}
	listing.Jobs(e.stdout, result.Plan)
	return nil
}

// plan plans a command line under the settings in force.
func (e *env) plan(args []string) (*driver.Result, error) {
	return driver.Plan(slices.Concat(e.settingFlags, args), e.settings)
}

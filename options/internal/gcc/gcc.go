// Package gcc reads a command line as GCC's driver does, and the options that
// it hands on as the offload compilers do. [Read] turns words into arguments,
// and [Resolve] works out what they ask for.
//
// It knows the options that take a separate value, choose the jobs, or reach a
// device. Every other option is the host's, and is accepted as it is written.
package gcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gcc"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
)

// Read adds the command line's words.
func Read(r *args.Reader, words []argfile.Word) {
	r.Syntax, r.Owns = syntax{r}, ownsWord
	r.Read(words)
}

// A resolver is a command whose arguments are read.
type resolver struct {
	args.Reading
	*gcc.Details

	links  bool // the command goes on to the link, where device code is built
	stores bool // it compiles a source, whose options are stored for that link
	asks   bool // it has a flag that is about offloading; -fopenmp alone is none
}

// Resolve settles the host, the inputs, the targets and the reach of each rule,
// and finds what the offload compilers would refuse.
func Resolve(reading args.Reading) {
	r := &resolver{Reading: reading, Details: &gcc.Details{ArchOptions: map[int][]string{}}}
	r.Command.Details = r.Details
	if r.links = !r.Globals.Has(stops...); r.links {
		r.NoPlugin = pluginOff(r.Globals)
	}
	r.asks = slices.ContainsFunc(r.Args, func(a *options.Arg) bool { return a.Is(selectFlag, optionsFlag) || a.IsOwn() })
	var devices []*device
	r.UntilRefused(
		r.readHost,
		r.readInputs,
		func() { devices = r.chooseDevices() },
		func() { r.resolveRules(devices) },
		func() { r.checkDevices(devices) },
	)
}

func pluginOff(globals options.Args) *options.Arg {
	if lto := globals.Last("-flto", "-flto=", "-fno-lto"); lto.Is("-fno-lto") {
		return lto
	}
	if linker := globals.Last("-fuse-ld="); linker.Value() == "lld" {
		return linker
	}
	return nil
}

// Narrow puts a device's own options after the host's, wherever they are written,
// as mkoffload is given them.
func Narrow(_ *options.Command, t options.Target, all options.Args) options.Args {
	if !t.Device {
		return all
	}
	own := slices.DeleteFunc(slices.Clone(all), func(a *options.Arg) bool { return a.Scope == nil })
	return append(slices.DeleteFunc(all, func(a *options.Arg) bool { return a.Scope != nil }), own...)
}

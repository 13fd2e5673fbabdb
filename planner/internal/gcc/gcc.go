// Package gcc plans the commands of GCC.
//
// A compile runs no device job: it stores IR in the object, with a few of the
// host's options and all that are written for a device. The link hands those to
// each target's mkoffload, which runs that target's lto1, as and ld, and embeds
// the image. The device jobs have their real words, and the host's are an outline.
package gcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gcc"
	"github.com/offdrv/offdrv/planner"
)

// Compiler is GCC.
type Compiler struct{ planner.Defaults }

// A stage is where a command stops.
type stage uint8

const (
	preprocess stage = iota
	check
	compile
	assemble
	link
)

// stops lists the options that end a command early, the earliest stage first.
var stops = [...][]string{preprocess: {"-E", "-M", "-MM"}, check: {"-fsyntax-only"}, compile: {"-S"}, assemble: {"-c"}}

func lastStage(c *options.Command) stage {
	for s, names := range &stops {
		if c.Globals.Has(names...) {
			return stage(s)
		}
	}
	return link
}

// holdsDeviceCode reports whether the compile of a type of file stores IR for the devices.
func holdsDeviceCode(t options.FileType) bool {
	return slices.Contains([]options.FileType{options.C, options.CXX, options.Fortran, options.PreprocessedC, options.PreprocessedCXX}, t)
}

func compilesDeviceCode(c *options.Command) bool {
	return slices.ContainsFunc(c.Inputs, func(in options.Input) bool { return holdsDeviceCode(in.Type) })
}

// noPlugin returns the option that makes a link go without the device jobs, or nil.
func noPlugin(p *planner.Plan) *options.Arg { return gcc.Of(p.Command).NoPlugin }

const turnsPluginOff = "links without GCC's plugin, so no device code is built"

// A builder is the plan of one command under construction.
type builder struct {
	*planner.Builder
	last  stage
	names names
	// buildsDevices says that the command runs the device jobs, and does not leave their IR to another.
	buildsDevices bool
}

// Plan adds the compile of each source and, if the command links, the device jobs and the link.
func (Compiler) Plan(p *planner.Builder) {
	b := &builder{Builder: p, last: lastStage(p.Command), names: newNames(p.Command)}
	if !b.Admits(2*len(b.Inputs)) || !b.checkOutput() {
		return
	}
	off := noPlugin(p.Plan)
	b.buildsDevices = b.last == link && off == nil
	if off != nil {
		b.NoDeviceLink = &planner.Fault{Why: off.Quoted() + " " + turnsPluginOff, Fix: "leave it out of the link"}
	} else if b.last >= compile {
		b.checkLateFailures()
	}
	host := b.newHost()
	var linked []planner.File
	for _, in := range b.Inputs {
		if object, ok := host.build(in); ok {
			linked = append(linked, object)
		}
	}
	if len(linked) == 0 {
		return
	}
	// Only objects can hold IR; the options among them cannot.
	objects := slices.DeleteFunc(slices.Clone(linked), func(f planner.File) bool { return f.Name == "" })
	var embedded []planner.File
	for _, t := range b.Targets {
		// A target has no processor if only a newer release may know its arch.
		if len(objects) > 0 && b.buildsDevices && t.ID.Processor != nil {
			embedded = append(embedded, b.buildDevice(t, objects))
		}
	}
	host.link(linked, embedded)
}

func (b *builder) checkOutput() bool {
	sources := 0
	for _, in := range b.Inputs {
		if in.Type != options.Object {
			sources++
		}
	}
	if sources > 1 && b.last != link && b.last != check && b.Globals.Has("-o") {
		b.Log.Errorf("cannot specify '-o' with '-c', '-S' or '-E' with multiple files").Notef("compile one source at a time, or leave -o out")
	}
	return !b.Log.Failed()
}

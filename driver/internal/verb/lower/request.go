package lower

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A request is the words to lower. They may be read several times, under
// different assumptions.
type request struct {
	tool          []string // the words of a tool that is given the compiler's command
	typed         []string // that command
	args          []string // the same, with the compiler's name as it is best read
	before, after string   // the rest of a quoted shell line
	source        string   // the command as it stood in that line
	place         int      // of the compiler, or 0
	opaque        bool     // the program may give the compiler words of its own
	settings      options.Settings
	files         *rereadable
	machine       Machine // nil if nothing is to be run
}

// open returns a request with its first reading.
func open(args []string, settings options.Settings, m Machine) (*request, *line, error) {
	r := &request{args: args, settings: settings, files: &rereadable{files: input.FS(options.Settings{Files: settings.Files})}, machine: m}
	r.settings.Files = r.files
	l, err := r.read()
	if err != nil {
		return nil, nil, err
	}
	// From here on a quoted shell line is the words of its command.
	inv := l.Invocation
	r.typed, r.args, r.opaque = inv.Words, slices.Clone(inv.Words), isOpaque(inv)
	r.before, r.source, r.after, r.place = inv.Before, inv.Source, inv.After, max(inv.Place, 0)
	if r.settings.Dir = filepath.Join(settings.Dir, inv.Dir); filepath.IsAbs(inv.Dir) {
		r.settings.Dir = inv.Dir
	}
	return r, l, nil
}

// openProgram is [open] for words of which the first is a program, whatever it looks like.
func openProgram(flags, command []string, settings options.Settings, m Machine) (*request, *line, error) {
	inv, err := cmdline.Identify(slices.Concat([]string{asName(command[0])}, command[1:]), options.Settings{})
	if err != nil {
		return nil, nil, err
	}
	start := commandStart(command, inv)
	args := slices.Concat(flags, command[start:])
	if args[len(flags)] = asName(args[len(flags)]); start == 0 && inv.Place < 0 {
		args[len(flags)] = anyProgram
	}
	r, l, err := open(args, settings, m)
	if err == nil {
		r.tool, r.typed = command[:start], slices.Concat(flags, command[start:])
	}
	return r, l, err
}

func isOpaque(inv options.Invocation) bool {
	return inv.Kind != options.Known && inv.Kind != options.Unnamed
}

// read reads the words with some flags added, of which the result keeps no trace but their effect.
func (r *request) read(added ...string) (*line, error) {
	l := &line{request: r, log: new(diag.Log)}
	at := endOfOptions(r.args, r.place)
	var err error
	if l.Command, err = cmdline.ParseLenient(slices.Concat(r.args[:at], added, r.args[at:]), r.settings, l.log); err != nil {
		return nil, err
	}
	l.forget(at, len(added))
	l.lowering = cmdline.NewLowering(l.Command)
	return l, nil
}

// endOfOptions returns the place of a "--" after which only inputs follow, or else the end.
func endOfOptions(args []string, compiler int) int {
	for i, word := range slices.Backward(args) {
		if word == "--" && i > compiler && !strings.HasPrefix(args[i-1], "-X") {
			return i
		}
	}
	return len(args)
}

// forget gives the arguments the places that they have without the n words that were added at a place.
func (l *line) forget(at, n int) {
	isAdded := func(place int) bool { return at <= place && place < at+n }
	l.Layout.Settings = slices.DeleteFunc(l.Layout.Settings, isAdded)
	for _, a := range l.Args {
		if isAdded(a.Span.First) {
			a.Span = options.Span{First: nowhere, Last: nowhere}
		} else if a.Span.First >= at+n {
			a.Span = options.Span{First: a.Span.First - n, Last: a.Span.Last - n}
		}
	}
}

// nowhere is the place of an argument that was not typed.
const nowhere = options.InConfig - 1

// readForAnyMachine lets "native" stand for every GPU that a release knows. A
// pattern that matches all of them, or none, does not need to know the machine.
func (r *request) readForAnyMachine(known *line) *line {
	var names []string
	for _, g := range gpu.All() {
		if g.KnownTo(known.Release) && !g.Generic && !g.SPIRV {
			names = append(names, g.Name)
		}
	}
	l, _ := r.read(append(strings.Fields(known.lowering.Assumed), "--native="+strings.Join(names, ","))...) // the settings have been accepted before
	l.lowering.AnyMachine, l.lowering.Assumed = true, known.lowering.Assumed
	return l
}

package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A request is the words to lower. They may be read several times, under
// different assumptions.
type request struct {
	args     []string
	hidden   int  // how many of the first words only describe the compiler
	guards   bool // ccache will read the result
	opaque   bool // the program may give the compiler words of its own
	settings options.Settings
	files    *rereadable
}

func newRequest(args []string, settings options.Settings) *request {
	r := &request{args: args, settings: settings, files: &rereadable{}}
	if settings.Files == nil {
		r.settings.Files = r.files
	}
	return r
}

// read reads the words with some flags added, of which the result keeps no trace but their effect.
func (r *request) read(added ...string) (*line, error) {
	l := &line{request: r, log: new(diag.Log), native: map[options.Target]bool{}, filled: map[options.Target]bool{}}
	at := endOfOptions(r.args)
	var err error
	if l.Command, err = options.ParseLenient(slices.Concat(r.args[:at], added, r.args[at:]), r.settings, l.log); err != nil {
		return nil, err
	}
	l.forget(at, len(added))
	l.links = !l.Globals.Has("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile")
	for _, choice := range l.Choices {
		for _, t := range choice.Targets {
			if choice.Native {
				l.native[t] = true
			}
			l.filled[t] = choice.Filled
		}
	}
	return l, nil
}

// endOfOptions returns the place of a "--" after which only inputs follow, or else the end.
func endOfOptions(args []string) int {
	for i, word := range slices.Backward(args) {
		if word == "--" && i > 0 && !strings.HasPrefix(args[i-1], "-X") {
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

// readFor reads the words as the release that the compiler says it is.
func (r *request) readFor(compiler Compiler) (*line, error) {
	number, err := compiler.Release()
	if err != nil {
		return nil, err
	}
	r.args[0] = "clang-" + strconv.Itoa(number)
	return r.read()
}

// readForAnyMachine lets "native" stand for every GPU that a release knows. A
// pattern that matches all of them, or none, does not need to know the machine.
func (r *request) readForAnyMachine(known *line) *line {
	var names []string
	for _, g := range gpu.All() {
		if g.KnownTo(known.Release) && !g.Generic && !g.SPIRV {
			names = append(names, g.Name)
		}
	}
	l, _ := r.read(append(strings.Fields(known.assumed), "--native="+strings.Join(names, ","))...) // the settings have been accepted before
	l.anyMachine, l.assumed = true, known.assumed
	return l
}

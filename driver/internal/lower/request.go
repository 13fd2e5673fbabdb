package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A request is the words to lower. They may be read several times, under
// different assumptions.
type request struct {
	args     []string
	hidden   int // how many of the first words only describe the compiler
	guard    string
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

func (r *request) read(overrides ...string) (*line, error) {
	l := &line{request: r, log: new(diag.Log), native: map[options.Target]bool{}, filled: map[options.Target]bool{}}
	var err error
	if l.Command, err = options.ParseLenient(slices.Concat(r.args, overrides), r.settings, l.log); err != nil {
		return nil, err
	}
	l.links = !l.Globals.Has("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only")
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
func (r *request) readForAnyMachine(p *release.Profile) *line {
	var names []string
	for _, g := range gpu.All() {
		if p.Has(g.Releases) && !g.Generic && !g.SPIRV {
			names = append(names, g.Name)
		}
	}
	l, _ := r.read("--native=" + strings.Join(names, ",")) // the settings have been accepted before
	l.anyMachine = true
	return l
}

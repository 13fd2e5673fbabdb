// Package lower rewrites a command line in offdrv's spellings as one that a
// real Clang takes.
//
// The rewriting is local. Each argument that needs it is replaced where it
// stands, by words that ask the emulated release for the same thing, and every
// other word is kept as it was typed.
package lower

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// A Result is a command line in plain Clang options.
type Result struct {
	Args        []string
	Diagnostics []diag.Diagnostic // errors first
	Refused     bool              // it cannot be lowered, and Args is nil

	unchanged    bool // at most offdrv's settings were taken from the words as typed
	responseFlag string
}

// Command lowers a command line, which may start with the compiler's name. It
// also mends Clang's own lists of targets where the release would misread them.
// The error reports a bad setting.
func Command(args []string, settings options.Settings) (*Result, error) {
	r := newRequest(args, settings)
	line, err := r.read()
	if err != nil {
		return nil, err
	}
	result := r.lower(line)
	if result.Refused && !line.hasOwnSpelling() {
		return line.asItIs(), nil
	}
	return result, nil
}

// A Compiler is the real program that a command line is for.
type Compiler struct {
	Name       string // as it was typed
	AssumesHIP bool   // it compiles C++ as HIP, as hipcc does
	Unknown    bool   // it may be a wrapper, which adds words of its own
	Cached     bool   // ccache runs it
	// Release asks the program for its major version. It is called at most
	// once, and only if nothing else tells and the answer matters.
	Release func() (int, error)
}

// For lowers a compiler's arguments. Those with none of offdrv's spellings are
// the compiler's business, and lose only offdrv's settings.
func For(compiler Compiler, args []string, settings options.Settings) (*Result, error) {
	prefix := []string{"clang"}
	if options.IsClang(compiler.Name) {
		prefix[0] = compiler.Name
	}
	if compiler.AssumesHIP {
		prefix = append(prefix, "--hip-link")
	}
	r := newRequest(slices.Concat(prefix, args), settings)
	r.hidden, r.guards, r.opaque = len(prefix), compiler.Cached, compiler.Unknown || compiler.AssumesHIP
	line, err := r.read()
	if err != nil {
		return nil, err
	}
	if !line.hasOwnSpelling() {
		return line.asItIs(), nil
	}
	// A command with no device side is lowered alike for every release, and for GCC.
	if line.DefaultRelease && (line.log.Failed() || len(line.Choices) > 0) {
		if line, err = r.readFor(compiler); err != nil {
			return nil, err
		}
	}
	return r.lower(line), nil
}

// lower gives a line that shows no device side one, where it may have one all the
// same: a wrapper may name the language, and objects may hold device code.
func (r *request) lower(l *line) *Result {
	mayOffload := r.opaque || l.links && l.Globals.Has("--offload-link", "--offload-new-driver")
	if !mayOffload || l.Release.Family != release.Clang || l.Host.Model != 0 || l.log.Failed() || !l.hasOwnSpelling() {
		return r.lowerNative(l)
	}
	var first *Result
	for _, flag := range [...]string{"--hip-link", "-fopenmp"} {
		assuming, _ := r.read(flag) // the settings have been accepted before
		assuming.assumed = flag
		result := r.lowerNative(assuming)
		if !result.Refused {
			return result
		}
		first = cmp.Or(first, result)
	}
	return first
}

// lowerNative leaves "native" to the compiler if the answer is the same whichever
// GPUs the machine has, and otherwise goes by the --native setting.
func (r *request) lowerNative(known *line) *Result {
	if !known.log.Failed() && len(known.native) == 0 || !familyOf(known.Release).knowsNative {
		return known.lower()
	}
	open := r.readForAnyMachine(known)
	result := open.lower()
	switch {
	case !result.Refused:
		return result
	case !known.log.Failed():
		return known.lower()
	case open.needsNative != nil:
		first := known.log.All()[slices.IndexFunc(known.log.All(), isError)]
		first.Notef("what %s matches depends on the GPUs that 'native' stands for", open.needsNative.Quoted())
	case len(open.native) > 0:
		// The trouble is not with "native".
		return result
	}
	return known.refusal()
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

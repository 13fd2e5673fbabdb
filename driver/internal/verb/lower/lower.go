// Package lower rewrites a command line in offdrv's spellings as one that a
// real compiler takes.
//
// The rewriting is local. Each argument that needs it is replaced where it
// stands, by words that ask the emulated release for the same thing, and every
// other word is kept as it was typed. Each of offdrv's words reaches the compiler
// in some form or is named in a diagnostic, unless the command is a compile that
// is known to have no device side.
package lower

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A Result is a command line in the compiler's own options.
type Result struct {
	Args          []string          // with the launchers and the compiler, if they were given
	Before, After string            // the rest of a quoted shell line
	Diagnostics   []diag.Diagnostic // errors first
	Refused       bool              // it cannot be lowered, and Args is nil

	source       string // the command as it stood in that line
	translated   bool   // it is for another compiler
	silences     func(diag.Code) bool
	start        int  // of the compiler's arguments in Args
	unchanged    bool // at most offdrv's settings were taken from the words as typed
	responseFlag string
}

// Command lowers a command line, which may start with the compiler's name. It
// also mends Clang's own lists of targets where the release would misread them.
// The error reports a bad setting.
func Command(args []string, settings options.Settings) (*Result, error) {
	r, line, err := open(args, settings, nil)
	if err != nil {
		return nil, err
	}
	if line.Invocation.Kind == options.NotModelled && !line.hasOwnSpelling() {
		return line.asItIs(), nil
	}
	result := r.lower(line)
	if result.Refused && !line.hasOwnSpelling() {
		return line.asItIs(), nil
	}
	return result, nil
}

// ToRun lowers the command of a real program, which flags for offdrv's settings
// may precede. One with none of offdrv's spellings is the compiler's business: it
// loses only those settings, and is guarded from ccache.
func ToRun(flags, command []string, settings options.Settings, m Machine) (*Result, error) {
	r, line, err := openProgram(flags, command, settings, m)
	if err != nil {
		return nil, err
	}
	if !line.hasOwnSpelling() {
		return line.asItIs(), nil
	}
	if line, err = r.followLinks(line); err != nil {
		return nil, err
	}
	r.opaque = isOpaque(line.Invocation)
	if line.needsVersion() {
		if line, err = r.askVersion(line); err != nil {
			return nil, err
		}
	}
	return r.lower(line), nil
}

// lower gives a line that shows no device side one, where it may have one all the
// same: a wrapper may name the language, and objects may hold device code.
func (r *request) lower(l *line) *Result {
	mayOffload := r.opaque || l.linksUnseenDevices()
	if !mayOffload || l.lowering.DeviceFlags == nil || l.Host.Model != 0 || l.log.Failed() || !l.hasOwnSpelling() {
		return r.lowerNative(l)
	}
	var refusal *Result // that of the model which takes most of the targets
	maxTargets := -1
	for _, flag := range l.lowering.DeviceFlags {
		assuming, _ := r.read(flag) // the settings have been accepted before
		assuming.lowering.Assumed = flag
		result := r.lowerNative(assuming)
		if !result.Refused {
			return result
		}
		if len(assuming.Targets) > maxTargets {
			refusal, maxTargets = result, len(assuming.Targets)
		}
	}
	return refusal
}

// lowerNative leaves "native" to the compiler if the answer is the same whichever
// GPUs the machine has, and otherwise goes by the --native setting.
func (r *request) lowerNative(known *line) *Result {
	if !known.log.Failed() && !known.usesNative() || !known.lowering.KnowsNative {
		return known.lower()
	}
	open := r.readForAnyMachine(known)
	result := open.lower()
	switch {
	case !result.Refused:
		return result
	case !known.log.Failed():
		return known.lower()
	case open.edits.NeedsNative != nil:
		first := known.log.All()[slices.IndexFunc(known.log.All(), isError)]
		first.Notef("what %s matches depends on the GPUs that 'native' stands for", open.edits.NeedsNative.Quoted())
	case open.usesNative():
		// The trouble is not with "native".
		return result
	}
	return known.refusal()
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

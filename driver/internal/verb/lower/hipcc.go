package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// hipcc is given Clang's flags, but it looks through the words before Clang does.

func (l *line) isHIPCC() bool { return l.Invocation.Kind == options.HIPCC }

// hoistsPastRemoval reports whether a removal could come to undo a later addition,
// since hipcc moves each --offload-arch= to the front. Only what remains is then written.
func (l *line) hoistsPastRemoval() bool { return l.isHIPCC() && l.removes && !l.anyMachine }

// keptLevel returns the -O3 that hipcc adds where it sees no level, if a lowered rule would make it see one.
func (l *line) keptLevel(args []string) []string {
	isLevel := func(word string) bool { return strings.HasPrefix(word, "-O") }
	if l.isHIPCC() && !slices.ContainsFunc(l.typed, isLevel) && slices.ContainsFunc(args, isLevel) {
		return []string{"-O3"}
	}
	return nil
}

// nameWhatHIPCCDrops warns if an OpenMP command's targets will not get past hipcc.
func (l *line) nameWhatHIPCCDrops(lowered *Result) {
	if !l.isHIPCC() || !l.Globals.Has("-fopenmp", "-fopenmp=") {
		return
	}
	var log diag.Log
	cmdline.Parse(append([]string{"hipcc"}, lowered.Args[lowered.start:]...), l.settings, &log)
	for _, d := range log.All() {
		if d.Code == diag.Ignored && strings.HasPrefix(d.Message, "hipcc") {
			l.log.Advisef(d.Code, "%s", d.Message).Notes = d.Notes
		}
	}
}

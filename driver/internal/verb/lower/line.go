package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A line is one reading of a request, and the edits made to it so far.
type line struct {
	*request
	*options.Command
	lowering *cmdline.Lowering
	log      *diag.Log
	edits    cmdline.Edits
	cached   *bool // see line.guards
}

func (l *line) hasOwnSpelling() bool { return slices.ContainsFunc(l.Args, (*options.Arg).IsOwn) }

// linksUnseenDevices reports whether a link takes device code from its objects, for whichever targets they hold.
func (l *line) linksUnseenDevices() bool {
	return l.lowering.Links && l.Host.Model == 0 && l.Globals.Has("--offload-link", "--offload-new-driver")
}

// usesNative reports whether some target is a GPU of the build machine.
func (l *line) usesNative() bool {
	return slices.ContainsFunc(l.Choices, func(c options.Choice) bool { return c.Native && len(c.Targets) > 0 })
}

func (l *line) asItIs() *Result {
	l.edits = cmdline.Edits{}
	return l.result()
}

func (l *line) result() *Result {
	s := l.splice()
	command, args := s.words()
	return &Result{
		Args: slices.Concat(l.tool, command, args), Before: l.before, After: l.after, source: l.source, silences: l.Silences,
		start: len(l.tool) + len(command), unchanged: !s.rewrites, responseFlag: l.lowering.ResponseFlag,
	}
}

func (l *line) lower() *Result {
	if l.log.Failed() {
		return l.refusal()
	}
	l.lowering.Opaque, l.lowering.Guard = l.opaque, l.guardPair
	for l.edits = range l.lowering.Ways(l.log) {
		if l.log.Failed() || l.edits.NeedsNative != nil {
			return l.refusal()
		}
		if result := l.result(); result.unchanged || l.choosesSameTargets(result.Args[result.start:]) {
			l.lowering.WarnOfDropped(result.Args[result.start:], l.settings, l.log)
			result.Diagnostics = l.warnings()
			if !l.lowering.AnyMachine { // its targets include GPUs that only stand for "native"
				result.Diagnostics = append(result.Diagnostics, compilers.ToolchainWarnings(l.Command)...)
			}
			return result
		}
	}
	l.refuseTargets()
	return l.refusal()
}

func (l *line) refusal() *Result { return &Result{Refused: true, Diagnostics: l.report()} }

// warnings tells of the options that do not arrive, unless the line is Clang's own.
func (l *line) warnings() []diag.Diagnostic {
	if !l.hasOwnSpelling() {
		return nil
	}
	l.nameLost()
	return l.report()
}

// report returns offdrv's own diagnostics. The compiler will give its warnings itself.
func (l *line) report() []diag.Diagnostic {
	return slices.DeleteFunc(l.Report(l.log), func(d diag.Diagnostic) bool {
		return d.Promoted || d.Severity == diag.Warning && !slices.Contains([]diag.Code{diag.UnknownOption, diag.Unmatched, diag.Unmodelled, diag.Ignored}, d.Code)
	})
}

func (l *line) choosesSameTargets(lowered []string) bool {
	var ids []string
	for _, c := range l.Choices {
		for _, t := range c.Targets {
			if c.Native {
				ids = append(ids, t.Name())
			}
		}
	}
	settings := l.settings
	settings.Native = strings.Join(ids, ",")
	var log diag.Log
	compiler := strings.ToLower(l.Release.Family.String())
	if l.Invocation.Kind == options.Known || l.Invocation.Kind == options.HIPCC {
		compiler = asName(l.Invocation.Compiler) // it may name the host, or the language
	}
	args := strings.Fields(compiler + " --emulate=" + l.Release.String() + " " + l.lowering.Assumed)
	args = slices.DeleteFunc(append(args, lowered...), func(word string) bool { return word == ccache.Skip })
	again, err := cmdline.ParseLenient(args, settings, &log)
	return err == nil && !log.Failed() && slices.EqualFunc(l.Targets, again.Targets, sameTarget)
}

// sameTarget takes "spirv64" and "spirv64-unknown-unknown" for one triple.
func sameTarget(a, b options.Target) bool {
	short := func(t options.Triple) options.Triple {
		return options.Triple(strings.TrimSuffix(string(t), "-unknown-unknown"))
	}
	a.Triple, b.Triple = short(a.Triple), short(b.Triple)
	return a == b
}

func (l *line) refuseTargets() {
	var names []string
	for _, t := range l.Targets {
		names = append(names, strings.TrimSuffix(string(t.Triple)+"-"+t.Name(), "-"))
	}
	l.log.Errorf("no options of %s choose the targets %s", l.Release.Title(), strings.Join(names, ", ")).
		Notef("name the targets by their IDs alone, or use a later release")
}

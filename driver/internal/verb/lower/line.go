package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// A line is one reading of a request, and the edits made to it so far.
type line struct {
	*request
	*options.Command
	log   *diag.Log
	edits edits
	// leftOut holds why an option of a rule is not written, though others of the rule are.
	leftOut map[*options.Arg]string

	// assumed is the flag that was added to give the line the device side that it does not show.
	assumed string

	links   bool  // the command goes on to link
	removes bool  // some list takes targets away
	cached  *bool // see line.guards

	native map[options.Target]bool // the targets that are the build machine's GPUs
	filled map[options.Target]bool // the targets that a triple got for want of an ID

	anyMachine  bool         // "native" stands for every GPU
	needsNative *options.Arg // the first argument that cannot do with that
}

// edits holds the words that replace each argument that cannot stay as it is.
type edits map[*options.Arg][]string

func (l *line) hasOwnSpelling() bool { return slices.ContainsFunc(l.Args, (*options.Arg).IsOwn) }

// linksUnseenDevices reports whether a link takes device code from its objects, for whichever targets they hold.
func (l *line) linksUnseenDevices() bool {
	return l.links && l.Host.Model == 0 && l.Globals.Has("--offload-link", "--offload-new-driver")
}

// isGuessed reports whether t is one of the GPUs that stand in for an unknown machine.
func (l *line) isGuessed(t options.Target) bool { return l.anyMachine && l.native[t] }

func (l *line) requireNative(a *options.Arg) {
	if l.needsNative == nil {
		l.needsNative = a
	}
}

func (l *line) asItIs() *Result {
	l.edits = nil
	return l.result()
}

func (l *line) result() *Result {
	s := l.splice()
	command, args := s.words()
	r := &Result{
		Args: slices.Concat(l.tool, command, args), Before: l.before, After: l.after,
		start: len(l.tool) + len(command), unchanged: !s.rewrites,
	}
	if !l.isHIPCC() { // hipcc would not see the sources in a file
		r.responseFlag = familyOf(l.Release).responseFlag
	}
	return r
}

func (l *line) lower() *Result {
	if l.log.Failed() {
		return l.refusal()
	}
	l.edits, l.leftOut = edits{}, map[*options.Arg]string{}
	for _, a := range l.Args {
		if a.Scope == nil && a.IsOwn() {
			l.edits[a] = nil
		}
	}
	for _, way := range familyOf(l.Release).ways {
		if way(l); l.log.Failed() || l.needsNative != nil {
			return l.refusal()
		}
		if result := l.result(); result.unchanged || l.choosesSameTargets(result.Args[result.start:]) {
			l.nameWhatHIPCCDrops(result)
			result.Diagnostics = l.warnings()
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
	if l.Invocation.Kind == options.Known || l.isHIPCC() {
		compiler = asName(l.Invocation.Compiler) // it may name the host, or the language
	}
	args := strings.Fields(compiler + " --emulate=" + l.Release.String() + " " + l.assumed)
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

// errorAt records why an argument cannot be lowered.
func (l *line) errorAt(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	return a.NoteOrigin(l.log.Errorf(format, args...))
}

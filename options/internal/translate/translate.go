// Package translate rewrites a command of nvcc's for Clang. One table says what
// becomes of each option: Clang's words, nothing, or a warning of what is lost.
package translate

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A Clang is the compiler that a command is translated for.
type Clang struct {
	Release *release.Profile
	// WriteRequest is Clang's writer of archs. It is passed in, since Clang's package uses this one for its hints.
	WriteRequest func(options.Request, options.Style) options.Flags
	Toolkit      Toolkit
	// Source makes the result an entry of a compilation database. That compiles
	// this one input, and is for tools that only parse it.
	Source *options.Arg
}

// A part is a group of Clang's words. The parts are written in this order, which
// makes the same flag win as with nvcc.
type part uint8

const (
	setup      part = iota + 1 // the toolkit and the archs
	hostTool                   // what nvcc hands to the host compiler
	common                     // for every job; a row that names no part means this one
	host                       // each word is confined to the host
	device                     // for the compile of device code
	ptxas                      // for that tool
	fatbinary                  // likewise
	deviceLink                 // for nvlink
	dependencies
	process // about how the compiler works
	inputs  // with the flag that says where to stop
	link
	linker
	libraries
	result
	partCount
)

type translator struct {
	Clang
	command *options.Command
	args    options.Args // the options that count, those of offdrv's rules too
	inputs  []options.Input
	phase   *phase
	log     *diag.Log

	hasCUDA bool // some input is CUDA source
	isHint  bool // only one option is translated, for a command of Clang's
	forHIP  bool // that command compiles HIP
	words   [partCount][]string
	done    map[string]bool
}

// Command returns Clang's arguments for a command that nvcc accepts. What is lost
// is a warning in the log. A step that Clang does not have is an error.
func Command(c *options.Command, to Clang, log *diag.Log) []string {
	t := newTranslator(c, to, log)
	t.toolkit()
	t.archs(nil)
	t.relocatable(nil)
	for _, a := range t.args {
		t.option(a)
	}
	for _, a := range c.Args {
		if a.Inert { // a release newer than all known ones may take it
			t.lose(a, notKnown)
		}
	}
	t.defaults()
	t.toolkitHeaders()
	t.stop(nil)
	t.sources()
	t.runtime(nil)
	t.output(nil)
	return t.joined()
}

func newTranslator(c *options.Command, to Clang, log *diag.Log) *translator {
	t := &translator{Clang: to, command: c, inputs: c.Inputs, log: log, done: map[string]bool{}}
	for _, a := range c.Args {
		if !a.IsInput() && !a.Inert && !a.IsOwn() && !target.IsList(a) && (a.Scope == nil || len(a.Scope.Targets) > 0) {
			t.args = append(t.args, a)
		}
	}
	if to.Source != nil {
		t.inputs = slices.DeleteFunc(slices.Clone(t.inputs), func(in options.Input) bool { return in.Arg != to.Source })
	}
	t.hasCUDA = t.hasInput(options.CUDASource)
	t.phase = t.choosePhase()
	return t
}

func (t *translator) forTools() bool { return t.Source != nil }

func (t *translator) hasInput(types ...options.FileType) bool {
	return slices.ContainsFunc(t.inputs, func(in options.Input) bool { return slices.Contains(types, in.Type) })
}

// once reports whether a step that serves several options is taken for the first time.
func (t *translator) once(step string) bool {
	first := !t.done[step]
	t.done[step] = true
	return first
}

const notKnown = "offdrv knows no spelling of it for Clang"

// option translates one option by its row.
func (t *translator) option(a *options.Arg) {
	if !a.Known() {
		t.forwarded(a)
		return
	}
	switch r := rowOf(a.Name); {
	case r == nil:
		t.lose(a, notKnown)
	case t.args.Last(a.Name) != a && !nvcc.AddsUp(a, t.command.Release):
	case r.write != nil:
		r.write(t, a)
	case r.words != "":
		t.spell(a, r)
	case r.lost != "" && (r.harmless == "" || a.Value() != r.harmless):
		t.lose(a, r.lost)
	}
}

// spell writes a row's words, once for each value.
func (t *translator) spell(a *options.Arg, r *row) {
	if why := t.cannotReach(r.part); why != "" {
		t.lose(a, why)
		return
	}
	if !strings.Contains(r.words, "%s") {
		t.add(r.part, strings.Fields(r.words)...)
		return
	}
	for _, value := range valuesOf(a) {
		for word := range strings.FieldsSeq(r.words) {
			t.add(r.part, strings.Replace(word, "%s", value, 1))
		}
	}
}

// valuesOf returns an option's values. nvcc starts its tools through a shell, which
// splits and unquotes what is handed to them.
func valuesOf(a *options.Arg) []string {
	if !strings.HasPrefix(a.Name, "-X") {
		return a.Values
	}
	words, err := argfile.Split(strings.Join(a.Values, " "))
	if err != nil {
		return a.Values
	}
	return words
}

// add appends words to a part, unless no job of the command would take them.
func (t *translator) add(p part, words ...string) {
	switch {
	case p == 0:
		t.add(common, words...)
	case !t.runs(p):
	case p == host:
		for _, word := range words {
			t.words[p] = append(t.words[p], t.forHost(word)...)
		}
	default:
		t.words[p] = append(t.words[p], words...)
	}
}

// runs reports whether the command has a job for a part. Where it has none, nvcc ignores those options too.
func (t *translator) runs(p part) bool {
	switch p {
	case host:
		return t.phase.host || !t.hasCUDA
	case device:
		return t.hasCUDA && t.phase.device >= compiled
	case ptxas:
		return t.hasCUDA && t.phase.device >= assembled && !t.forHIP
	case fatbinary:
		return t.hasCUDA && t.phase.device >= packed && !t.forHIP
	case dependencies:
		return t.args.Has("-M", "-MM", "-MD", "-MMD") || t.isHint
	case process:
		return !t.forTools()
	case deviceLink, link, linker, libraries:
		return t.phase.links
	}
	return true
}

// cannotReach says why Clang does not run the tool of a part where nvcc would, or returns "".
func (t *translator) cannotReach(p part) string {
	switch {
	case t.forHIP && (p == ptxas || p == fatbinary):
		return "HIP for AMD's GPUs does not run NVIDIA's tools"
	case !t.runs(p):
	case p == fatbinary && t.linksDevices():
		return "Clang hands no options to the fatbinary of a device link"
	case p == deviceLink && !t.linksDevices() && !t.isHint:
		return "Clang runs no device link for this command"
	}
	return ""
}

// lose warns that an argument is not translated.
func (t *translator) lose(a *options.Arg, why string) {
	a.NoteOrigin(t.log.Advisef(diag.Dropped, "%s is left out: %s", t.quote(a), why))
}

// change warns that an argument is translated only in part.
func (t *translator) change(a *options.Arg, how string) {
	a.NoteOrigin(t.log.Advisef(diag.Dropped, "%s is not translated in full: %s", t.quote(a), how))
}

// quote names an argument. A build's commands differ in their values, so there
// it names only the option, and one message serves them all.
func (t *translator) quote(a *options.Arg) string {
	if t.forTools() && a.Known() {
		return "'" + a.Name + "'"
	}
	return a.Quoted()
}

func (t *translator) joined() []string {
	if libs := t.words[libraries]; t.args.Has("-l") && len(t.inputs)+len(libs) > 1 && !t.isWindows() && !t.isHint && t.phase.links {
		// nvcc links in a group, so the order of its libraries does not matter.
		t.words[inputs] = slices.Insert(t.words[inputs], 0, "-Wl,--start-group")
		t.words[libraries] = append(libs, "-Wl,--end-group")
	}
	return slices.Concat(t.words[:]...)
}

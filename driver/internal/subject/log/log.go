// Package log reads the commands of a build from its log. It runs nothing, and
// streams, so a log may be of any size. Package cmdline reads each single line;
// this one keeps what lines say to each other: folders, releases and failures.
package log

import (
	"cmp"
	"hash/maphash"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// Open returns the build of a log. Nothing is read until a verb asks.
func Open(f *input.File, c input.Config) (*build.Build, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	return build.New(newReader(content, f.Name, c), f.Name, c), nil
}

// A call is a command of the log.
type call struct {
	cmdline.LogCall
	entry build.Entry
	text  string // of its line
}

type reader struct {
	io.Closer
	lines    *lines
	folders  folders
	env      []string
	releases releases
	failures failures
	omitted  omitted

	found    []*call // those that Next has yet to return
	probes   []*call // the compiles of configure probes, until the log shows another
	count    int     // of the entries that Next has returned
	compiles int
	seed     maphash.Seed
	seen     map[uint64]int // the line of each compile, by the hash of its words
	repeatAt int            // the last line that announces a command which has been shown before
	ended    bool
}

func newReader(content io.ReadCloser, name string, c input.Config) *reader {
	return &reader{
		Closer: content, lines: newLines(content, name, c), folders: folders{current: cmp.Or(c.Settings.Dir, ".")},
		seed: maphash.MakeSeed(), seen: map[uint64]int{},
	}
}

// Next returns the next command that compiles, links or archives.
func (r *reader) Next() (build.Entry, error) {
	if c := r.nextCall(); c != nil {
		r.count++
		c.entry.Number = r.count
		return c.entry, nil
	}
	switch {
	case r.lines.err != nil:
		return build.Entry{}, r.lines.err
	case r.compiles == 0:
		return build.Entry{}, r.noCommands()
	case !r.ended:
		r.ended = true
		for _, e := range r.omitted.entries() {
			r.found = append(r.found, &call{entry: e})
		}
		return r.Next()
	}
	return build.Entry{}, io.EOF
}

// Failures returns the errors that the log has shown so far.
func (r *reader) Failures() []report.Failure { return r.failures.failures() }

func (r *reader) noCommands() *report.Error {
	err := report.Errorf("%s holds no compiler command", r.lines.name)
	for _, f := range r.Failures() {
		err.With("line " + strconv.Itoa(f.Line) + " is an error message: " + f.Cause).With(f.Fixes...)
	}
	err.NoSubject = true
	return err.With("to get the commands into a log, build with 'make VERBOSE=1' or 'make V=1', 'ninja -v', 'cmake --build DIR -v' or 'pip -v install'; 'make -n -B' prints them without building")
}

// nextCall returns nil at the end of the log.
func (r *reader) nextCall() *call {
	for len(r.found) == 0 {
		l, ok := r.lines.next()
		switch {
		case ok:
			r.read(l)
		case len(r.probes) > 0:
			// The log shows no other compile, so it is about these.
			r.found, r.compiles, r.probes = r.probes, len(r.probes), nil
		default:
			return nil
		}
	}
	c := r.found[0]
	r.found = r.found[1:]
	return c
}

func (r *reader) read(l line) {
	if l.clues&ofRepeat != 0 && announcesRepeat(l.text) {
		// GitHub shows the first line of a script as a title, and then the whole script.
		if title, script, continued := strings.Cut(l.text, "\n"); continued && strings.Contains(title, "##[group]") {
			l.text, l.number = script, l.number+1
		}
		defer func() { r.repeatAt = l.number }()
	}
	if l.clues&ofCommand != 0 && r.readCommands(l) {
		l.clues &= ofSign // a message may quote the command
	}
	if l.clues&^ofCommand == 0 {
		return
	}
	text := cmdline.Tidy(l.text)
	if l.clues&ofSign != 0 {
		r.failures.readSign(text, l.number)
	}
	if l.clues&ofFolder != 0 {
		r.folders.read(text)
	}
	if l.clues&ofRelease != 0 {
		r.releases.read(text)
	}
	if l.clues&ofOmitted != 0 {
		r.omitted.read(text, l.number)
	}
	if l.clues&ofFailure != 0 {
		r.failures.read(text, l.number, r.lines.config)
	}
}

func announcesRepeat(text string) bool {
	return strings.Contains(text, "FAILED: ") || strings.Contains(text, "##[group]Run ") || strings.Contains(text, " failed: error executing ")
}

// readCommands reports whether a line holds any.
func (r *reader) readCommands(l line) bool {
	read := cmdline.ReadLogLine(l.text, r.folders.current, r.env)
	r.folders.current, r.env = read.Dir, read.Env
	if last := strings.LastIndexByte(l.text, '\n'); len(read.Calls) == 0 && last >= 0 {
		// The backslash before the last line may have been no more than text.
		l.text, l.number = l.text[last+1:], l.number+strings.Count(l.text, "\n")
		read = cmdline.ReadLogLine(l.text, r.folders.current, r.env)
	}
	const maxGap = 2 // a blank line may stand between
	repeats := read.Quoted || r.repeatAt > 0 && l.number-r.repeatAt <= maxGap || strings.Contains(l.text[:min(len(l.text), 200)], "FAILED: ")
	for _, logged := range read.Calls {
		r.add(&call{LogCall: logged, text: l.text}, l, repeats)
	}
	if len(read.Calls) > 0 {
		r.repeatAt = 0
	}
	return len(read.Calls) > 0
}

func (r *reader) add(c *call, l line, repeats bool) {
	c.entry = entryOf(c.LogCall, r.count+len(r.found)+1, l.number)
	if c.Compiler {
		c.entry.Record = r.releases.recordOf(c.LogCall)
		key := r.hash(c.Words[c.Program:])
		if first, seen := r.seen[key]; repeats && (seen || r.failures.isStartedBy(c)) {
			if seen {
				c.entry.Line = first
				r.failures.remember(c, l.number, true)
			}
			return
		}
		r.seen[key] = l.number
		if c.Doubt == "" && l.open && r.compiles > 0 && endsTooSoon(c.entry, r.lines.config) {
			c.Doubt = "the command is cut short: the log ends in it"
		}
		r.failures.remember(c, l.number, repeats)
	}
	if c.Doubt != "" {
		c.entry.Fault = &build.Limit{Message: c.Doubt, ForGPU: !c.Compiler || mayBeForGPU(c)}
	}
	if namesProbe(c.entry.File) || namesProbe(c.entry.Output) {
		r.addProbe(c)
		return
	}
	if c.Compiler {
		r.omitted.shown(c)
		r.compiles, r.probes = r.compiles+1, nil
		if !repeats {
			r.failures.compiled(l.number)
		}
	}
	r.found = append(r.found, c)
}

// addProbe keeps a command of a configure probe out of the build.
func (r *reader) addProbe(c *call) {
	r.failures.probing = true
	if c.Compiler && r.compiles == 0 && len(r.probes) < maxRecent {
		r.probes = append(r.probes, c)
	}
}

func (r *reader) hash(words []string) uint64 {
	var sum uint64
	for _, word := range words {
		sum = 31*sum + maphash.String(r.seed, word)
	}
	return sum
}

// entryOf names a call as a compilation database would. A link or an archive goes by its first object.
func entryOf(c cmdline.LogCall, number, line int) build.Entry {
	e := build.Entry{Directory: c.Dir, Arguments: c.Words, Number: number, Line: line}
	var source, object, archive string
	for i := c.Program + 1; i < len(c.Words); i++ {
		switch word, previous := c.Words[i], c.Words[i-1]; {
		case previous == "-o" || previous == "--output-file":
			e.Output = word
		case options.IsOptionWord(word) || slices.Contains([]string{"-include", "--pre-include", "-MF", "-MT", "--dependency-output"}, previous):
		case cmdline.IsSource(word) && (source == "" || isGPUSource(word) && !isGPUSource(source)):
			source = word
		case build.IsObject(word):
			object = cmp.Or(object, word)
		case path.Ext(word) == ".a":
			archive = cmp.Or(archive, word)
		}
	}
	if c.Name == "ar" {
		e.Output = archive
	}
	// Clones, or a report that keeps the name would keep the whole line.
	e.File, e.Output = strings.Clone(cmp.Or(source, object, e.Output, "command "+strconv.Itoa(number))), strings.Clone(e.Output)
	e.Directory = strings.Clone(e.Directory)
	return e
}

func isGPUSource(name string) bool { return options.TypeOfExtension(path.Ext(name)).Model() != 0 }

// commandOf returns an entry as a verb would read it.
func commandOf(e build.Entry, c input.Config) *build.Command { return build.New(nil, "", c).Command(e) }

// mayBeForGPU reports whether the words that a call has, or its compiler, are for GPU code.
func mayBeForGPU(c *call) bool {
	return c.Name == "nvcc" || c.Name == "hipcc" || commandOf(c.entry, input.Config{}).ForGPU()
}

// endsTooSoon reports whether a command is refused, and ends in a word that may be only the start of one.
func endsTooSoon(e build.Entry, c input.Config) bool {
	last := e.Arguments[len(e.Arguments)-1]
	if cmdline.IsSource(last) || build.IsObject(last) {
		return false
	}
	result, err := commandOf(e, c).Plan()
	return err != nil || result.Refused()
}

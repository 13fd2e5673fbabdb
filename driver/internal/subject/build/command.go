package build

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Command is an entry of a build, ready to be planned.
type Command struct {
	options.Invocation
	File    report.File
	Output  string // the file that it writes, as written, or ""
	Wrapper string // the script that is taken to run it unchanged, or ""
	Fault   error  // why the entry cannot be read; a *[Limit] if that is no fault of the build

	typed, chosen bool
	line          string // the entry's shell line, if it has more than one simple command
	directory     string // where the entry starts, before any cd
	flags         []string
	settings      options.Settings
}

// Command reads an entry. It is safe to call from several goroutines.
func (b *Build) Command(e Entry) *Command {
	c := &Command{File: FileOf(e), Output: OutputOf(e), typed: b.typed, chosen: b.chosen, flags: b.Flags, settings: b.Settings}
	c.settings.Dir, c.directory = e.Directory, e.Directory
	words, err := wordsOf(e)
	if c.Fault = err; err != nil {
		return c
	}
	if c.identify(words, e.Record); !c.Compiles() {
		return c
	}
	c.Output = cmp.Or(outputIn(c.Args()), c.Output)
	if e.Line > 0 {
		c.requireFiles()
	}
	if len(b.Extra) > 0 && c.ForGPU() {
		return c.With(b.Extra)
	}
	return c
}

// outputIn returns the file that a compiler's arguments tell it to write, or "".
func outputIn(args []string) string {
	for i, word := range args {
		if (word == "-o" || word == "--output-file") && i+1 < len(args) {
			return args[i+1]
		}
		if spell.HasPrefix(word, "/Fo", "-Fo", "-o=") && IsObject(word) {
			return word[len("/Fo"):]
		}
	}
	return ""
}

// Compiles reports whether the entry was read, and runs a compiler.
func (c *Command) Compiles() bool { return c.Fault == nil && c.Kind != options.NoCompiler }

// IsOther reports whether the entry was read, and runs no compiler.
func (c *Command) IsOther() bool { return c.Fault == nil && c.Kind == options.NoCompiler }

// Program returns the compiler's name, without its folder.
func (c *Command) Program() string { return spell.Program(c.Compiler) }

// Args returns the words after the compiler.
func (c *Command) Args() []string { return c.Words[min(c.Place+1, len(c.Words)):] }

// Path returns the clean path of a file that the command names.
func (c *Command) Path(name string) string { return spell.Path(c.settings.Dir, name) }

// Result returns the file that the command writes. With no -o, that
// is taken to be its source's object.
func (c *Command) Result() report.File {
	if c.Output != "" {
		return report.File{Directory: c.settings.Dir, Name: strings.Clone(c.Output)} // or it would keep the whole command in memory
	}
	name := spell.Base(c.File.Name)
	return report.File{Directory: c.settings.Dir, Name: strings.TrimSuffix(name, path.Ext(name)) + ".o"}
}

// IsWithoutItsBuild reports whether the command was typed, or chosen from a build that has others.
func (c *Command) IsWithoutItsBuild() bool { return c.typed || c.chosen }

// FileOf returns what an entry is called in a report. Ninja names a link by its
// first object, so a link is called by its output.
func FileOf(e Entry) report.File {
	if IsLink(e) {
		return report.File{Directory: e.Directory, Name: cmp.Or(strings.Clone(OutputOf(e)), e.File), Line: e.Line}
	}
	if e.File == "" {
		return report.File{Name: "entry " + strconv.Itoa(e.Number), Line: e.Line}
	}
	return report.File{Directory: e.Directory, Name: e.File, Line: e.Line}
}

// OutputOf returns an entry's output without splitting its command, so it may
// be cut short at a space.
func OutputOf(e Entry) string {
	if i := slices.Index(e.Arguments, "-o"); e.Output == "" && i >= 0 && i+1 < len(e.Arguments) {
		return e.Arguments[i+1]
	}
	if e.Output != "" || e.Command == nil {
		return e.Output
	}
	_, rest, _ := strings.Cut(*e.Command, " -o ")
	output, _, _ := strings.Cut(rest, " ")
	return strings.Trim(output, `"'`)
}

// IsLink reports whether an entry is listed under an object or a static library, as Ninja lists links
// and archives, or has an output and no source.
func IsLink(e Entry) bool {
	return IsObject(e.File) || IsArchive(e.File) || e.File == "" && OutputOf(e) != ""
}

// IsObject reports whether a file is an object, by its name.
func IsObject(word string) bool {
	return strings.HasSuffix(word, ".o") || strings.HasSuffix(word, ".obj")
}

// IsArchive reports whether a file is a static library, by its name.
func IsArchive(word string) bool {
	return strings.HasSuffix(word, ".a") || strings.HasSuffix(word, ".lib")
}

// With returns the command with more of the user's words. Settings override the
// build's, a first word that names a compiler replaces the command's, and the
// rest come last, where they override its options.
func (c Command) With(words []string) *Command {
	settings, rest := command.CutSettings(words)
	if c.flags = slices.Concat(c.flags, settings); len(rest) == 0 || !c.Compiles() {
		return &c
	}
	front, args := c.Words[:c.Place+1], c.Args()
	if !strings.HasPrefix(rest[0], "-") {
		if named, err := cmdline.Identify(rest, options.Settings{}); err == nil && named.Place >= 0 {
			front, rest = named.Words[:named.Place+1], named.Words[named.Place+1:]
			c.settings.Recorded, c.settings.RecordedHost = "", ""
		}
	}
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	// The user may try offdrv's own spellings, which the build would lower.
	c.Words, c.settings.Lowered = slices.Concat(front, args[:end], rest, args[end:]), c.settings.Lowered || hasOwnSpelling(rest)
	c.reidentify()
	return &c
}

// After returns the command with some flags before its own.
func (c Command) After(flags []string) *Command {
	c.Words = slices.Concat(c.Words[:c.Place+1], flags, c.Args())
	return &c
}

func hasOwnSpelling(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return spell.HasPrefix(word, options.OwnSpellings()...) })
}

// Line returns the command as one that was typed, with the settings of its build.
func (c *Command) Line() *command.Command {
	// The user's settings override those that the build gives to "offdrv run".
	place := max(c.Place, 0)
	settings, launchers := command.CutSettings(c.Words[:place])
	return &command.Command{Flags: slices.Concat(settings, c.flags), Words: slices.Concat(launchers, c.Words[place:]), Settings: c.settings}
}

// Plan plans the command. The error reports a bad setting.
func (c *Command) Plan() (*compilers.Result, error) {
	line := c.Line()
	return compilers.Plan(line.Args(), line.Settings)
}

// PlanPastUnknown plans the command without the options that its release does not know.
func (c Command) PlanPastUnknown() (*compilers.Result, error) {
	c.settings.PassUnknown = true
	return c.Plan()
}

// Understand returns a plan that a verdict can rest on, or else the reason why there is none.
func (c *Command) Understand() (*compilers.Result, *report.Cause) {
	switch {
	case c.Fault != nil:
		return nil, &report.Cause{Message: c.Fault.Error()}
	case c.Kind == options.Guessed && !c.IsModelled():
		return nil, &report.Cause{Message: "nothing says which compiler " + c.Program() + " is"}
	}
	result, err := c.Plan()
	if err != nil {
		return nil, &report.Cause{Message: err.Error()}
	}
	i := slices.IndexFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	if i < 0 {
		return result, nil
	}
	cause := &report.Cause{Message: result.Diagnostics[i].Text(), Notes: result.Diagnostics[i].Notes}
	if c.Kind != options.NotModelled {
		cause.Message = result.Release.Title() + " refuses the command: " + cause.Message
	}
	if beyond := result.Invocation.Beyond; beyond != "" {
		cause.Message = beyond + " is not modelled, and " + cause.Message
	}
	return nil, cause
}

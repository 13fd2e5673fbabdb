package build

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A Command is an entry of a build, ready to be planned.
type Command struct {
	File   File
	Output string // the file that it writes, as written, or ""
	Fault  error  // why the entry cannot be read
	Words  []string

	Compiler string // the program's name, or "" if the entry runs no compiler
	Modelled bool
	ForGPU   bool // its words ask for GPU code
	Call     compdb.Call

	flags    []string
	settings options.Settings
}

// Command reads an entry. It is safe to call from several goroutines.
func (b *Build) Command(e compdb.Entry) *Command {
	c := &Command{File: FileOf(e), Output: OutputOf(e), flags: b.Flags, settings: b.Settings}
	if c.Words, c.Fault = e.Words(); c.Fault != nil {
		return c
	}
	if i := slices.Index(c.Words, "-o"); i >= 0 && i+1 < len(c.Words) {
		c.Output = c.Words[i+1]
	}
	recorded := b.record.Lookup(c.Words)
	c.settings.Dir = e.Directory
	c.settings.CUDAVersion = cmp.Or(recorded.CUDA, c.settings.CUDAVersion)
	c.settings.Native = cmp.Or(c.settings.Native, recorded.Native)
	if c.identify(); len(b.Extra) > 0 && c.ForGPU {
		return c.With(b.Extra)
	}
	return c
}

func (c *Command) identify() {
	c.Call = compdb.CallOf(c.Words)
	if c.Compiler = spell.Program(c.Call.Compiler); slices.Contains([]string{"cd", "cmake"}, c.Compiler) {
		c.Compiler = ""
	}
	c.Modelled = c.Call.Kind == compdb.Clang || c.Call.Kind == compdb.HIPCC
	c.ForGPU = c.Call.Kind == compdb.HIPCC || slices.ContainsFunc(c.Words, func(word string) bool {
		return spell.HasPrefix(word, "--offload", "-foffload", "-fsycl") || slices.Contains([]string{".cu", ".hip"}, path.Ext(word))
	})
}

// Path returns the clean path of a file that the command names.
func (c *Command) Path(name string) string { return compdb.Path(c.settings.Dir, name) }

// FileOf returns what an entry is called in a report. Ninja names a link by its
// first object, so a link is called by its output.
func FileOf(e compdb.Entry) File {
	if e.Output != "" && IsObject(e.File) {
		return File{e.Directory, e.Output}
	}
	if e.File == "" {
		return File{Name: "entry " + strconv.Itoa(e.Number)}
	}
	return File{e.Directory, e.File}
}

// OutputOf returns an entry's output without splitting its command, so it may
// be cut short at a space.
func OutputOf(e compdb.Entry) string {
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

// IsObject reports whether a word names an object file.
func IsObject(word string) bool {
	return strings.HasSuffix(word, ".o") || strings.HasSuffix(word, ".obj")
}

// With returns the command with more words. Settings override the build's, a
// first word that names a compiler replaces the command's, and the rest come
// last, where they override its options.
func (c Command) With(words []string) *Command {
	var rest []string
	for len(words) > 0 {
		n := options.SettingWords(words)
		if n > 0 {
			c.flags = slices.Concat(c.flags, words[:n])
		} else {
			n, rest = 1, append(rest, words[0])
		}
		words = words[n:]
	}
	c.Words = slices.Clone(c.Words)
	at := slices.Index(c.Words, c.Call.Compiler)
	if at < 0 {
		return &c
	}
	if len(rest) > 0 && options.IsClang(rest[0]) {
		c.Words[at], rest = rest[0], rest[1:]
	}
	end := len(c.Words)
	if i := slices.Index(c.Words[at:], "--"); i >= 0 {
		end = at + i
	}
	c.Words = slices.Insert(c.Words, end, rest...)
	c.identify()
	return &c
}

// Plan plans the command. The error reports a bad setting.
func (c *Command) Plan() (*driver.Result, error) {
	return driver.Plan(slices.Concat(c.Call.Settings, c.flags, c.Call.Clang()), c.settings)
}

// PlanPastUnknown plans the command without the options that its release does not know.
func (c Command) PlanPastUnknown() (*driver.Result, error) {
	c.settings.PassUnknown = true
	return c.Plan()
}

// Understand returns a plan that a verdict can rest on, or else the reason why there is none.
func (c *Command) Understand() (*driver.Result, *Cause) {
	if c.Fault != nil {
		return nil, &Cause{Message: c.Fault.Error()}
	}
	if !c.Modelled {
		return nil, &Cause{Message: fmt.Sprintf("offdrv does not model %s", c.Compiler)}
	}
	result, err := c.Plan()
	if err != nil {
		return nil, &Cause{Message: err.Error()}
	}
	if i := slices.IndexFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		refusal := result.Diagnostics[i]
		return nil, &Cause{Message: result.Release.Title() + " refuses the command: " + refusal.Text(), Notes: refusal.Notes}
	}
	return result, nil
}

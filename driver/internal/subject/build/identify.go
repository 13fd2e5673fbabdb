package build

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// shellSigns tell a line for a shell, as Ninja lists them, from a plain command.
// In the latter only quotes and backslashes are special, so -DF(x)=<y> is one word.
var shellSigns = []string{" && ", " || ", " | ", "; ", " > ", " 2>"}

func isForShell(line string) bool {
	// One rare byte is found far sooner than a text that starts with a space.
	return slices.ContainsFunc(shellSigns, func(sign string) bool {
		return strings.IndexByte(line, strings.Trim(sign, " 2")[0]) >= 0 && strings.Contains(line, sign)
	})
}

// wordsOf returns an entry's words, or its command as one word if [cmdline.Identify] must split it.
func wordsOf(e Entry) ([]string, error) {
	if e.Fault != nil || len(e.Arguments) > 0 || e.Command == nil {
		return e.Arguments, e.Fault
	}
	line := strings.TrimSpace(*e.Command)
	program, _, _ := strings.Cut(line, " ")
	if line != "" && (e.OnWindows() || strings.Contains(program, `\`) || isForShell(line)) {
		return []string{line + "\n"}, nil // the line end marks it as a line, whatever its program
	}
	words, err := cmdline.Split(line)
	if err != nil {
		err = fmt.Errorf("cannot split the entry's command: %w", err)
	}
	return words, err
}

// identify finds the compiler among the words, and asks CMake's record about it.
func (c *Command) identify(words []string, record Record) {
	if len(words) == 0 {
		c.Kind = options.NoCompiler
		return
	}
	if len(words) == 1 && strings.HasSuffix(words[0], "\n") {
		c.line = words[0]
	}
	if c.Invocation, c.Fault = cmdline.Identify(words, c.settings); c.Fault != nil {
		c.Fault = beyondOffdrv(words, c.Fault)
		return
	}
	if args := c.Args(); (c.Name == "sh" || c.Name == "bash") && len(args) == 2 && args[0] == "-c" {
		c.identify([]string{args[1] + "\n"}, record)
		return
	}
	if c.Dir != "" {
		c.settings.Dir = c.Path(c.Dir)
	}
	if c.Kind == options.Unnamed && !c.typed {
		c.Fault = errors.New("the entry's command does not start with a compiler")
	} else if recorded, ok := record.Lookup(c.Compiler); ok {
		c.applyRecord(recorded)
	} else if c.Kind == options.Guessed && !c.looksLikeCompiler() {
		c.Kind = options.NoCompiler
	}
	if (c.Kind == options.NoCompiler || c.Kind == options.Guessed && !isNamedLikeCompiler(c.Name)) && c.unwrap(record) {
		return
	}
	c.dropUnneededFiles()
}

// beyondOffdrv tells a sound line that offdrv cannot take, as one with two compiles, from a malformed one.
func beyondOffdrv(words []string, err error) error {
	split, malformed := cmdline.Split(words[0])
	if len(words) > 1 || malformed != nil {
		return err
	}
	return &Limit{err.Error(), asksForGPU(split)}
}

// A Limit is a failure of offdrv's, which says nothing against the command.
type Limit struct {
	Message string
	ForGPU  bool // the command may build GPU code
}

func (l *Limit) Error() string { return l.Message }

func (c *Command) applyRecord(recorded Compiler) {
	c.settings.Recorded, c.settings.RecordedHost = recorded.Release, recorded.Host
	if recorded.CUDA != "" {
		c.settings.CUDAVersion = recorded.CUDA
	}
	if c.settings.Native == "" {
		c.settings.Native = recorded.Native
	}
	if c.Kind == options.Guessed {
		c.reidentify()
	}
}

// reidentify reads the words again, after they or the settings have changed.
func (c *Command) reidentify() {
	c.Invocation, c.Fault = cmdline.Identify(c.Words, c.settings)
}

// looksLikeCompiler tells a wrapper from the other programs of a build, which may name a .cu file too.
func (c *Command) looksLikeCompiler() bool {
	return isNamedLikeCompiler(c.Name) ||
		slices.Contains(c.Args(), "-c") && c.File.Name != "" && slices.ContainsFunc(c.Args(), func(word string) bool { return spell.Base(word) == spell.Base(c.File.Name) }) ||
		asksForGPU(slices.DeleteFunc(slices.Clone(c.Args()), func(word string) bool { return !strings.HasPrefix(word, "-") }))
}

// asWrapper says what arguments tell of their compiler when its name tells nothing.
func asWrapper(args []string, settings options.Settings) options.Invocation {
	invocation, _ := cmdline.Identify(slices.Concat([]string{"cc", "-c"}, args), settings)
	return invocation
}

func asksForGPU(args []string) bool { return asWrapper(args, options.Settings{}).Offloads }

// ForGPU reports whether the command's words, or the files that they name, ask
// for GPU code. It is too expensive to ask of every entry.
func (c *Command) ForGPU() bool {
	if limit, ok := errors.AsType[*Limit](c.Fault); ok {
		return limit.ForGPU
	}
	switch {
	case c.Fault != nil || c.Kind == options.HIPCC:
		return true
	case c.Kind == options.NoCompiler:
		return false
	case c.Offloads || asksForGPU(c.Args()):
		return true
	case !slices.ContainsFunc(c.Args(), namesArgumentFile):
		return false
	}
	var log diag.Log
	expanded, err := cmdline.ParseLenient(c.Args(), options.Settings{Dir: c.settings.Dir}, &log)
	if err != nil || log.Failed() {
		return c.Kind == options.Known
	}
	var words []string
	for _, a := range expanded.Args {
		words = append(words, a.Words...)
	}
	return asksForGPU(words)
}

// FamilyOf returns the compiler whose flags for GPU code are among some words. If
// there are none, it returns the family that it is given.
func FamilyOf(words []string, otherwise release.Family) release.Family {
	return asWrapper(words, options.Settings{Emulate: otherwise.Newest().String()}).Release.Family
}

// IsModelled reports whether offdrv knows the compiler, or can tell it from flags for GPU code.
func (c *Command) IsModelled() bool {
	return c.Kind == options.Known || c.Kind == options.HIPCC || c.Kind == options.Unnamed || c.Kind == options.Guessed && c.ForGPU()
}

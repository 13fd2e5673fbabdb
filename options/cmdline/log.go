package cmdline

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// A LogLine is what one line of a build log does.
type LogLine struct {
	Calls  []LogCall
	Quoted bool // a message quotes it, so the log may have shown it before
	// Dir and Env are the folder and the variables that later lines inherit.
	Dir string
	Env []string
}

// A LogCall is a command of a log that compiles, links or archives.
type LogCall struct {
	Words    []string // the variables that matter, launchers, the program and its arguments
	Program  int      // the place of the program in Words
	Name     string   // the program without folder, triple, version or suffix
	Dir      string
	Compiler bool   // it is no archiver or linker
	Literal  bool   // no word holds a $VARIABLE or $(command)
	Doubt    string // why the words may not be those that ran, or ""
}

// ReadLogLine finds the calls in one line of a log, which may be continued over several
// and have stamps, prompts or colours. The folder and variables are those of the line before.
func ReadLogLine(text, dir string, env []string) LogLine {
	read := invocation.ReadLogLine(text, dir)
	line := LogLine{Quoted: read.Quoted, Dir: shell.Within(dir, read.Dir), Env: invocation.MergeVariables(env, read.Env)}
	for _, c := range read.Calls {
		front := invocation.MergeVariables(env, c.Env)
		// A first word with a space would be taken for a shell line.
		if len(front) > 0 || c.Program > 0 && strings.ContainsAny(c.Words[0], shell.Space) {
			front = slices.Insert(slices.Clone(front), 0, "env")
			c.Words = slices.Concat(front, c.Words)
		}
		line.Calls = append(line.Calls, LogCall{
			Words: c.Words, Program: len(front) + c.Program, Name: c.Name, Dir: shell.Within(dir, c.Dir),
			Compiler: c.Compiler, Literal: len(c.Unexpanded) == 0, Doubt: c.Doubt,
		})
	}
	return line
}

// IsContinued reports whether a line ends in a mark that joins it to the next.
func IsContinued(line string) bool {
	_, continued := invocation.CutContinuation(Tidy(line))
	return continued
}

// Tidy removes colours from pasted text, makes every kind of space an ordinary one, and joins continued lines.
func Tidy(text string) string { return invocation.Tidy(text) }

// IsProse reports whether some words, or one quoted line, are a sentence or a message and no command.
func IsProse(words []string) bool { return invocation.IsProse(words) }

// IsSource reports whether a word is named as a source in any compiler's language.
func IsSource(word string) bool { return invocation.IsSourceName(word) }

// LeadingFlags returns how many of the first words are settings or ask for a listing.
func LeadingFlags(words []string) int { return invocation.LeadingFlags(words) }

// FailedTool returns the program that Python's message about a failed command names, if the text shows no compiler's command.
func FailedTool(text string) string { return invocation.FailedTool(text) }

// WithoutLabel returns a command's words without those that a log or a terminal put before it.
func WithoutLabel(words []string) []string { return invocation.WithoutLabel(words) }

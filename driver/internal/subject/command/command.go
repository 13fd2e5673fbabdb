// Package command is one command line as the subject of a verb.
package command

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A Command is a command line that is not yet planned.
type Command struct {
	Flags    []string // offdrv's settings, which go before the words
	Words    []string // launchers, a compiler and its arguments; or only arguments; or one quoted shell line
	Settings options.Settings
}

// Args returns the flags and the words as one line.
func (c *Command) Args() []string { return slices.Concat(c.Flags, c.Words) }

// Plan plans the command. A refusal that another release would not make gets a
// note, if nothing chose the release.
func (c *Command) Plan() (*compilers.Result, error) {
	r, err := compilers.Plan(c.Args(), c.Settings)
	if err != nil || !r.Refused() {
		return r, err
	}
	if note := c.NoteAssumption(r, func(*compilers.Result) bool { return true }); note != "" {
		refusal := &r.Diagnostics[0]
		refusal.Notes = append(slices.Clip(refusal.Notes), note)
	}
	return r, nil
}

// Approximation returns a note that AMD's Clang is planned as an upstream one, if it is.
func Approximation(p *planner.Plan) []diag.Diagnostic {
	if p.Invocation.Fork == "" {
		return nil
	}
	return []diag.Diagnostic{{Severity: diag.Note, Message: "AMD's Clang is planned as upstream " + p.Invocation.Title()}}
}

// CutSettings separates offdrv's settings from the other words.
func CutSettings(words []string) (settings, rest []string) {
	for len(words) > 0 {
		n := cmdline.SettingWords(words)
		if n > 0 {
			settings = append(settings, words[:n]...)
		} else {
			n, rest = 1, append(rest, words[0])
		}
		words = words[n:]
	}
	return settings, rest
}

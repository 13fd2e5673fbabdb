package build

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// OfCommand returns a build of one command that the user typed.
func OfCommand(c *command.Command) *Build {
	settings, words := command.CutSettings(c.Words)
	e := Entry{Directory: cmp.Or(c.Settings.Dir, "."), File: "the command", Arguments: words, Number: 1}
	if called, err := cmdline.Identify(words, c.Settings); err == nil {
		args := called.Words[called.Place+1:]
		if i := slices.IndexFunc(args, isSourceWord); i >= 0 {
			e.File = args[i]
		}
	}
	config := input.Config{Settings: c.Settings, Flags: slices.Concat(c.Flags, settings)}
	return &Build{Config: config, typed: true, reader: &listed{[]Entry{e}}}
}

func isSourceWord(word string) bool { return !options.IsOptionWord(word) && options.IsSource(word) }

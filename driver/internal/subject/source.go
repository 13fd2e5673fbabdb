package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// narrow returns what some words choose of a build. The first that is no flag is
// a source, which makes the subject a command. The flags are added to each command.
func (s *Subject) narrow(words []string) (*Subject, error) {
	at := sourcePlace(words)
	if at < 0 {
		s.Build.Extra = words
		return s, nil
	}
	defer s.Close()
	source, extra := words[at], slices.Concat(words[:at], words[at+1:])
	found, err := s.Build.Find(source)
	if err != nil {
		return nil, err
	}
	commands := make([]*build.Command, len(found))
	for i, entry := range found {
		commands[i] = s.Build.Command(entry)
	}
	// Of several commands, the first for GPU code is the likeliest to be meant.
	chosen := commands[max(0, slices.IndexFunc(commands, (*build.Command).ForGPU))]
	if chosen.Fault != nil {
		return nil, fmt.Errorf("%s: %s: %w", s.Build.Name, chosen.File.Name, chosen.Fault)
	}
	one := &Subject{Kind: Command, Name: source, Command: chosen.With(extra).Line(), Build: s.Build.Only(found), chosen: chosen}
	one.Build.Extra = extra
	if others := slices.DeleteFunc(commands, func(c *build.Command) bool { return slices.Equal(c.Words, chosen.Words) }); len(others) > 0 {
		one.Warnings = []diag.Diagnostic{severalCommands(source, chosen, others)}
	}
	return one, nil
}

// sourcePlace returns the place of the first word that is no flag and no value of one, or -1.
func sourcePlace(args []string) int {
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case cmdline.SettingWords(args[i:]) == 2, strings.HasPrefix(word, "-X") && !strings.Contains(word, "="), word == "-x":
			i++
		case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "@"):
			return i
		}
	}
	return -1
}

func severalCommands(source string, chosen *build.Command, others []*build.Command) diag.Diagnostic {
	const shown = 5
	which := "the first"
	if chosen.Output != "" {
		which = "the one that writes " + chosen.Output
	}
	d := diag.Diagnostic{Severity: diag.Warning, Message: fmt.Sprintf("the build has %s for '%s'; this is %s", label.Count(len(others)+1, "command"), source, which)}
	for _, c := range others[:min(len(others), shown)] {
		if c.Path(c.Output) != chosen.Path(chosen.Output) {
			d.Notef("for another, name its output: %s", c.Output)
		}
	}
	return d
}

package cmdline

import (
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// A ShellCommand is one simple command of a shell line or script.
type ShellCommand struct {
	Words      []string // assignments, launchers, the program and its arguments
	Program    int      // the place of the program in Words, after assignments and launchers such as env
	Dir        string   // the folder that it runs in
	Env        []string // NAME=VALUE for what the script exports or assigns to it; the last one wins
	Unexpanded []int    // the places of the words that hold a $VARIABLE or $(command), as it is written
}

// Commands returns every simple command of a shell line or script that starts in
// a folder, which may be "". It goes through lists, conditions, loops, $(...) and
// sh -c, follows cd and export, and runs nothing. A Windows folder or program
// makes it a script for cmd.exe.
func Commands(script, dir string) ([]ShellCommand, error) {
	found, err := invocation.Commands(script, dir)
	return shellCommands(found, dir), err
}

func shellCommands(found []invocation.Command, dir string) []ShellCommand {
	commands := make([]ShellCommand, len(found))
	for i, c := range found {
		commands[i] = ShellCommand{Words: c.Words, Program: c.Program, Dir: shell.Within(dir, c.Dir), Env: c.Environment(), Unexpanded: c.Unexpanded}
	}
	return commands
}

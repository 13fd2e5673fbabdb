package invocation

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/spell"
)

// A Command is a simple command of a script, with its launchers told from its program.
type Command struct {
	shell.Command
	Program int // the place of the program among the words
}

// Commands returns the simple commands of a script, and those of the shells
// that it starts. This is the one place that chooses between the rules of
// Windows and of POSIX: by the folder, or else by the paths of the programs.
func Commands(script, dir string) ([]Command, error) {
	return commandsOf(script, spell.IsWindowsPath(dir), 0)
}

// maxShells limits how many shells may start each other.
const maxShells = 8

func commandsOf(script string, windows bool, depth int) (commands []Command, _ error) {
	if _, rest, ok := strings.Cut(script, `cmd.exe /C "`); ok && depth == 0 {
		// cmd.exe drops the first and the last quote, whatever stands between them.
		script, windows = strings.TrimSuffix(strings.TrimSpace(rest), `"`), true
	}
	windows = windows || namesWindowsProgram(script)
	simple, err := shell.Commands(script, windows)
	if err != nil {
		return nil, err
	}
	for _, c := range simple {
		c = joinProgram(c)
		outer := Command{c, prefixLength(c.Words)}
		inner := innerScript(c.Words[outer.Program:])
		if inner == "" || depth == maxShells {
			commands = append(commands, outer)
			continue
		}
		more, err := commandsOf(inner, windows && baseName(c.Words[outer.Program]) == "cmd", depth+1)
		if err != nil {
			return nil, err
		}
		for _, m := range more {
			m.Dir, m.Env = shell.Within(c.Dir, m.Dir), slices.Concat(outer.Environment(), m.Env)
			commands = append(commands, m)
		}
	}
	return commands, nil
}

// with returns the command with other words.
func (c Command) with(words []string) Command {
	c.Words = words
	return c
}

// from returns the command that starts at one of its words.
func (c Command) from(start int) Command {
	var unexpanded []int
	for _, place := range c.Unexpanded {
		if place >= start {
			unexpanded = append(unexpanded, place-start)
		}
	}
	c.Env = slices.Concat(c.Env, shell.Assignments(c.Words[:start]))
	c.Words, c.Unexpanded, c.Program = c.Words[start:], unexpanded, max(0, c.Program-start)
	return c
}

// Environment returns what the script exports to the program, and assigns before it.
func (c Command) Environment() []string {
	return append(slices.Clip(c.Env), shell.Assignments(c.Words[:c.Program])...)
}

// innerScript returns the script that a command hands to eval or to a shell of its own, or "".
func innerScript(words []string) string {
	if words[0] == "eval" {
		return strings.Join(words[1:], " ")
	}
	if !slices.Contains([]string{"sh", "bash", "dash", "zsh", "cmd"}, baseName(words[0])) {
		return ""
	}
	isSwitch := func(word string) bool {
		return strings.IndexAny(word, "-/") == 0 && !strings.ContainsAny(word[1:], "/.")
	}
	for i := 1; i+1 < len(words) && isSwitch(words[1]); i++ {
		if isSwitch(words[i]) && !strings.HasPrefix(words[i], "--") && strings.HasSuffix(strings.ToLower(words[i]), "c") { // -c, -lc, /C
			if i+2 < len(words) && !strings.ContainsAny(words[i+1], shell.Space) {
				return strings.Join(words[i+1:], " ") // Docker and cmd.exe log the script with no quotes around it
			}
			return words[i+1]
		}
	}
	return ""
}

// namesWindowsProgram reports whether a line calls a program by a path whose backslashes a POSIX shell would lose.
func namesWindowsProgram(line string) bool {
	if !strings.Contains(line, `\`) {
		return false
	}
	for command := range strings.SplitSeq(line, "&&") {
		first, _, _ := strings.Cut(strings.TrimSpace(command), " ")
		first, _, _ = strings.Cut(first, "\\\n")
		switch {
		case spell.IsWindowsPath(strings.TrimPrefix(first, `"`)) && !strings.HasPrefix(first, "//"),
			strings.EqualFold(path.Ext(first), ".exe") && first[0] != '/' && !strings.Contains(line, "\\\n"),
			first != "" && first[0] != '\'' && strings.Contains(first, `\`) && path.Ext(first) != "" && isProgram(first):
			return true
		}
	}
	return false
}

// joinProgram makes one word of a Windows path that has spaces and no quotes.
// Windows starts such a program, so tools log it that way.
func joinProgram(c shell.Command) shell.Command {
	words := c.Words
	if !spell.IsWindowsPath(words[0]) || programOf(words[0]).isCompiler() || launcherOf(words[0]) != nil {
		return c
	}
	for i, word := range words[1:] {
		if strings.HasPrefix(word, "-") || spell.IsWindowsPath(word) {
			break
		}
		if programOf(word).isCompiler() && strings.ContainsAny(word, `\/`) {
			c.Words = slices.Concat([]string{strings.Join(words[:i+2], " ")}, words[i+2:])
			for j := range c.Unexpanded {
				c.Unexpanded[j] = max(0, c.Unexpanded[j]-i-1)
			}
			break
		}
	}
	return c
}

package invocation

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// openShellLine returns the words with a quoted shell line among them replaced
// by the words of the command in it that calls a compiler.
func (r *reader) openShellLine(args []string) ([]string, error) {
	i := 0
	for i < len(args) && (SettingWords(args[i:]) > 0 || slices.Contains(listingFlags, args[i])) {
		i += max(1, SettingWords(args[i:]))
	}
	if i == len(args) || !isShellLine(args[i]) {
		return args, nil
	}
	framed, after := cutFrame(args[i])
	line, windows := cutPrompt(framed)
	r.windows = r.windows || windows
	words, err := r.findCommand(line, r.windows, 0)
	r.Before, r.After = args[i][:len(args[i])-len(line)-len(after)]+r.Before, r.After+after
	return slices.Concat(args[:i], words, args[i+1:]), err
}

// isShellLine tells a line from a file or a program that has a space in its name.
func isShellLine(word string) bool {
	end := strings.IndexAny(strings.TrimSpace(word), shell.Space)
	if end < 0 || word[0] == '-' || word[0] == '@' {
		return false
	}
	if strings.Contains(word, "&&") || strings.ContainsAny(word, ";|\n") {
		return true
	}
	fields := strings.Fields(word)
	first := strings.Trim(fields[0], `"'`)
	return slices.ContainsFunc(fields, options.IsOptionWord) || programOf(first).kind != options.Guessed || prefixStep(fields) > 0 || isWrapper(first)
}

// isWrapper reports whether an unknown program is named as compilers are: cc, c++, mpicxx, ftn.
func isWrapper(word string) bool {
	name, _ := cutVersion(strings.ToLower(baseName(word)))
	return isProgram(word) && slices.ContainsFunc([]string{"cc", "++", "cxx", "ftn", "fort", "mpif"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

// A candidate is a command of a shell line, and how surely it calls a compiler.
type candidate struct {
	shell.Command
	dir  string
	env  []string // what earlier commands export
	rank int
}

const (
	tool     = iota // ar, cd
	unknown         // ./a.out
	flagged         // an unknown program with options
	compiler        // a compiler or a wrapper, by its name
)

func rankOf(words []string) int {
	words = words[prefixLength(words):]
	switch p := programOf(words[0]); {
	case len(words) == 2 && (words[1] == "--version" || words[1] == "-V"):
		return unknown
	case p.isCompiler() || isWrapper(words[0]) && len(words) > 1 || baseName(words[0]) == "offdrv" || innerLine(words) != "":
		return compiler
	case p.kind == options.NoCompiler || !isProgram(words[0]):
		return tool
	case slices.ContainsFunc(words, options.IsOptionWord):
		return flagged
	}
	return unknown
}

// innerLine returns the line that a command hands to a shell of its own, or "".
func innerLine(words []string) string {
	n := len(words)
	if n < 3 || !slices.Contains([]string{"sh", "bash", "zsh", "cmd"}, baseName(words[0])) {
		return ""
	}
	isSwitch := func(word string) bool {
		return strings.IndexAny(word, "-/") == 0 && !strings.ContainsAny(word[1:], "/.")
	}
	if isSwitch(words[1]) && isSwitch(words[n-2]) && strings.HasSuffix(strings.ToLower(words[n-2]), "c") { // -c, -lc, /C
		return words[n-1]
	}
	return ""
}

const maxShells = 8

// findCommand returns the words of the one command of a line that calls a compiler.
func (r *reader) findCommand(line string, windows bool, depth int) ([]string, error) {
	if _, rest, ok := strings.Cut(line, `cmd.exe /C "`); ok && depth == 0 {
		// cmd.exe drops the first and the last quote, whatever stands between them.
		line, windows = strings.TrimSuffix(strings.TrimSpace(rest), `"`), true
	}
	windows = windows || namesWindowsProgram(line)
	commands, err := shell.Commands(line, windows)
	if err != nil {
		return nil, fmt.Errorf("cannot split the shell line: %w", err)
	}
	best, err := r.pick(commands)
	if err != nil {
		return nil, err
	}
	r.Dir, r.env = within(r.Dir, best.dir), append(r.env, best.env...)
	if inner := innerLine(best.Words[prefixLength(best.Words):]); inner != "" && depth < maxShells {
		r.env = append(r.env, assignments(best.Words[:prefixLength(best.Words)])...)
		return r.findCommand(inner, windows, depth+1)
	}
	r.Before, r.After = line[:best.Start], line[best.End:]
	if after := r.After; len(after) > 1 && strings.IndexByte(";(", after[0]) >= 0 && !strings.ContainsAny(after[1:2], shell.Space) {
		r.log.Advisef(diag.Ignored, "a shell ends the command at the '%c' after '%s'", after[0], best.Words[len(best.Words)-1]).
			Notef("if it is part of the word, quote the word")
	}
	if best.Unexpanded != "" {
		r.log.Advisef(diag.Unmodelled, "%s is planned as it is written, since offdrv expands nothing", best.Unexpanded).
			Notef("write its value in its place")
	}
	return best.Words, nil
}

// namesWindowsProgram reports whether a line calls a program by a path whose backslashes a POSIX shell would lose.
func namesWindowsProgram(line string) bool {
	if !strings.Contains(line, `\`) {
		return false
	}
	for command := range strings.SplitSeq(line, "&&") {
		first, _, _ := strings.Cut(strings.TrimSpace(command), " ")
		if isWindowsPath(strings.TrimPrefix(first, `"`)) || first != "" && first[0] != '\'' && strings.Contains(first, `\`) && path.Ext(first) != "" && isProgram(first) {
			return true
		}
	}
	return false
}

func (r *reader) pick(commands []shell.Command) (best candidate, err error) {
	dir, count := "", 0
	var env []string
	for _, c := range commands {
		c.Words = joinProgram(c.Words)
		if rank := rankOf(c.Words); count == 0 || rank > best.rank || rank == tool && best.rank == tool && len(c.Words) > len(best.Words) {
			best, count = candidate{c, dir, env, rank}, 1
		} else if rank == best.rank {
			count++
		}
		if last := len(c.Words) - 1; last > 0 && (c.Words[0] == "cd" || c.Words[0] == "pushd") {
			dir = within(dir, c.Words[last])
		} else if c.Words[0] == "export" || c.Words[0] == "set" {
			env = append(env, assignments(c.Words)...)
		}
	}
	switch {
	case count == 0:
		return best, errors.New("the shell line holds no command")
	case count > 1 && best.rank == compiler:
		return best, fmt.Errorf("the shell line calls a compiler %d times; give offdrv one command at a time", count)
	}
	return best, nil
}

package invocation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// openShellLine returns the words with a quoted shell line among them replaced
// by the words of the command in it that calls a compiler.
func (r *reader) openShellLine(args []string) ([]string, error) {
	i := LeadingFlags(args)
	if i == len(args) {
		return args, nil
	}
	text := Tidy(args[i])
	if !isShellLine(text) || startsWithAssignment(args[i:]) {
		if isSplitRecipe(args[i:]) {
			return slices.Concat(args[:i], wordsWithStandIns(args[i:])), nil
		}
		return args, nil
	}
	p := unwrap(text)
	r.windows = r.windows || p.folder != ""
	words, err := r.findCommand(p.script)
	return slices.Concat(args[:i], words, args[i+1:]), err
}

// LeadingFlags returns how many of the first words are settings or listing flags.
func LeadingFlags(args []string) (n int) {
	for n < len(args) && (SettingWords(args[n:]) > 0 || slices.Contains(listingFlags, args[n])) {
		n += max(1, SettingWords(args[n:]))
	}
	return n
}

// startsWithAssignment tells the words A=x y, nvcc and -c from a line that starts with an assignment.
func startsWithAssignment(words []string) bool {
	if !shell.IsAssignment(words[0]) {
		return false
	}
	callsCompiler := func(word string) bool { return programOf(word).isCompiler() || isWrapper(word) }
	n := prefixLength(words)
	return n > 0 && (callsCompiler(words[n]) || !slices.ContainsFunc(strings.Fields(words[0])[1:], callsCompiler))
}

// isShellLine tells a line from a file or a program that has a space in its name.
func isShellLine(word string) bool {
	end := strings.IndexAny(strings.TrimSpace(word), shell.Space)
	if end < 0 || word[0] == '-' || word[0] == '@' && !isQuietCall(word[:end]) {
		return false
	}
	if strings.Contains(word, "&&") || strings.ContainsAny(word, ";|\n") {
		return true
	}
	fields := strings.Fields(word)
	first := strings.Trim(fields[0], `"'`)
	return slices.ContainsFunc(fields, options.IsOptionWord) || programOf(first).kind != options.Guessed || prefixStep(fields) > 0 || isWrapper(first) ||
		isRecipe(word) || pythonList(word) != nil
}

// isWrapper reports whether an unknown program is named as compilers are: cc, c++, mpicxx, ftn.
func isWrapper(word string) bool {
	name, _ := cutVersion(strings.ToLower(baseName(word)))
	return isProgram(word) && slices.ContainsFunc([]string{"cc", "++", "cxx", "ftn", "fort", "mpif"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

const (
	tool     = iota // ar, cd
	unknown         // ./a.out
	flagged         // an unknown program with options
	compiler        // a compiler or a wrapper, by its name
)

func rankOf(c Command) int {
	words := c.Words[c.Program:]
	switch p := programOf(words[0]); {
	case c.Substituted && !slices.ContainsFunc(words, options.IsSource):
		return tool // it only prints flags for another command
	case len(words) == 2 && (words[1] == "--version" || words[1] == "-V"):
		return unknown
	case p.isCompiler() || isWrapper(words[0]) && len(words) > 1 || baseName(words[0]) == "offdrv":
		return compiler
	case p.kind == options.NoCompiler || !isProgram(words[0]):
		return tool
	case slices.ContainsFunc(words, options.IsOptionWord):
		return flagged
	}
	return unknown
}

// findCommand returns the words of the one command of a line that calls a compiler.
func (r *reader) findCommand(line string) ([]string, error) {
	commands, err := commandsOf(line, r.windows, 0)
	if bad, ok := errors.AsType[*shell.SyntaxError](err); ok && startsInsideWord(line, bad.Offset) {
		commands, err = r.takeAsWords(line, bad.Offset)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot split the shell line: %w", err)
	}
	best, err := pick(commands)
	if err != nil {
		return nil, err
	}
	best = withoutLabel(best)
	r.Dir, r.env, r.Before, r.Source, r.After = best.Dir, best.Env, best.Before, best.Source, best.After
	if after := r.After; len(after) > 1 && after[0] == ';' && !strings.ContainsAny(after[1:2], shell.Space) {
		r.log.Advisef(diag.Ignored, "a shell ends the command at the ';' after '%s'", best.Words[len(best.Words)-1]).
			Notef("if it is part of the word, quote the word")
	}
	if len(best.Unexpanded) > 0 {
		r.log.Advisef(diag.Unmodelled, "%s is planned as it is written, since offdrv expands nothing", best.Words[best.Unexpanded[0]]).
			Notef("write its value in its place")
	}
	return best.Words, nil
}

// startsInsideWord reports whether a parenthesis at an offset is part of a word, as in -DF(x)=1.
func startsInsideWord(line string, offset int) bool {
	return offset > 0 && strings.HasPrefix(line[offset:], "(") && !strings.ContainsAny(line[offset-1:offset], shell.Space)
}

// takeAsWords reads a line from a tool that logs the words of a command with no quotes.
func (r *reader) takeAsWords(line string, offset int) ([]Command, error) {
	words, err := argfile.Split(line)
	if err != nil {
		return nil, err
	}
	r.log.Advisef(diag.Ignored, "a shell refuses the '(' after '%s'; it is planned as part of the word", line[strings.LastIndexAny(line[:offset], shell.Space)+1:offset]).
		Notef("to run the line, quote the word")
	return []Command{{shell.Command{Words: words}, prefixLength(words)}}, nil
}

// pick returns the command that most surely calls a compiler. Among other tools it is the longest.
func pick(commands []Command) (best Command, err error) {
	bestRank, count := tool, 0
	for _, c := range commands {
		rank := rankOf(c)
		if count == 0 || rank > bestRank || bestRank == tool && !c.Substituted && len(c.Words) > len(best.Words) {
			best, bestRank, count = c, rank, 1
		} else if rank == bestRank {
			count++
		}
	}
	switch {
	case count == 0:
		return best, errors.New("the shell line holds no command")
	case count > 1 && bestRank == compiler:
		return best, fmt.Errorf("the shell line calls a compiler %d times; give offdrv one command at a time", count)
	}
	return best, nil
}

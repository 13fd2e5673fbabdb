package invocation

import (
	"errors"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/spell"
)

// A LogLine is what one line of a log does.
type LogLine struct {
	Calls  []Call
	Quoted bool // a message quotes it, so the log may have shown it before
	// Dir and Env are set by a line that only changes the folder or exports variables.
	Dir string
	Env []string
}

// A Call is a command of a log that compiles, links or archives.
type Call struct {
	Command
	Name     string // of the program
	Compiler bool   // it is no archiver or linker
	Doubt    string // why its words may not be those that ran, or ""
}

// ReadLogLine finds the calls in a line of a log, which may be continued over several. Most lines have none.
func ReadLogLine(text, dir string) (line LogLine) {
	p := unwrap(strings.TrimRight(Tidy(text), shell.Space))
	if !p.quoted && isDiagnostic(p.script) {
		return line
	}
	windows := p.folder != "" || spell.IsWindowsPath(dir)
	commands, err := commandsOf(p.script, windows, 0)
	doubt := ""
	if err != nil {
		commands, doubt = salvage(p.script, windows)
	}
	for _, c := range commands {
		c.Dir = shell.Within(p.folder, c.Dir)
		call, ok := callOf(c)
		if !ok || slices.ContainsFunc(c.Words, addsWords) {
			if indirect, found := indirectCall(c); found {
				call, ok = indirect, true
			}
		}
		if ok {
			if call.Compiler && doubt != "" {
				call.Doubt = doubt
			}
			call.Command = withoutLabel(call.Command)
			line.Calls = append(line.Calls, call)
		}
	}
	if line.Quoted = p.quoted; err == nil && len(commands) == 1 && len(commands[0].Unexpanded) == 0 {
		line.Dir, line.Env = shell.Effect(commands[0].Words)
	}
	return line
}

// withoutLabel drops the log's own words from before the launchers and the program.
func withoutLabel(c Command) Command {
	for i := c.Program - 1; i >= 0; i-- {
		if word := c.Words[i]; isLabel(word) || slices.Contains([]string{"RUN", "$", "+"}, word) || strings.HasPrefix(word, "[") || i == 0 && isStamp(word) {
			for i+1 < c.Program && !isProgram(c.Words[i+1]) && !shell.IsAssignment(c.Words[i+1]) {
				i++ // the files after "FAILED:"
			}
			return c.from(i + 1)
		}
	}
	return c
}

// WithoutLabel returns a command's words without those that a log or a terminal put before it.
func WithoutLabel(words []string) []string {
	return withoutLabel(Command{Program: prefixLength(words)}.with(words)).Words
}

// isDiagnostic reports whether a line is a compiler's message, which may quote options, or its own subcommand.
func isDiagnostic(line string) bool {
	start, _, _ := strings.Cut(line, " -")
	return strings.HasPrefix(line, "#$ ") || strings.HasPrefix(start, "hipcc-") || slices.ContainsFunc([]string{
		": error", ": warning", ": note:", ": remark", ": fatal", " fatal ", " warning ", " error  ", " info  ",
	}, func(sign string) bool { return strings.Contains(start, sign) })
}

// salvage reads a line that is no shell, from the first word that names a compiler.
// What stands before that is the log's own text.
func salvage(line string, windows bool) (_ []Command, doubt string) {
	for rest := line; rest != ""; {
		first, after, _ := strings.Cut(rest, " ")
		after = strings.TrimLeft(after, " \t")
		next, _, _ := strings.Cut(after, " ")
		name := strings.Trim(first, `"'`)
		if (strings.IndexAny(next, "-/'\"$") == 0 || isInputName(next)) && isCompilerName(name) {
			return salvageFrom(rest, windows)
		}
		if quotesItsWords(strings.TrimLeft(name, "(@")) {
			break
		}
		rest = after
	}
	return nil, ""
}

func salvageFrom(line string, windows bool) (_ []Command, doubt string) {
	commands, err := commandsOf(line, windows, 0)
	if err == nil {
		return commands, ""
	}
	words, splitErr := argfile.Split(line)
	switch bad, _ := errors.AsType[*shell.SyntaxError](err); {
	case splitErr != nil && slices.ContainsFunc(strings.Fields(line), hasApostrophe):
		return nil, ""
	case splitErr != nil:
		words, doubt = strings.Fields(line), "the command is cut short or damaged: "+splitErr.Error()
	case bad == nil || !startsInsideWord(line, bad.Offset) || slices.Contains(words, "&&"):
		first, _, _ := strings.Cut(line, "; ")
		words, doubt = strings.Fields(first), "the command is not understood as shell: "+err.Error()
	}
	return []Command{Command{}.with(words)}, doubt
}

// hasApostrophe reports whether a word is English such as "it's" or "don't".
func hasApostrophe(word string) bool {
	before, after, found := strings.Cut(word, "'")
	return found && isPlainWord(before) && slices.Contains([]string{"s", "t", "re", "ll", "ve", "d", "m"}, strings.TrimRight(after, ".,!?)"))
}

// quotesItsWords reports whether the words after this one are only text: it prints them, searches for them or starts a comment.
func quotesItsWords(word string) bool {
	return slices.Contains([]string{"echo", "printf", "cmake_echo_color", "grep", "sed", "which", "install", "*", "#"}, baseName(word)) || word == "//"
}

// callOf reports whether a command compiles, links or archives.
func callOf(c Command) (Call, bool) {
	if slices.ContainsFunc(c.Words[:c.Program+1], quotesItsWords) {
		return Call{}, false
	}
	name, args := c.Words[c.Program], c.Words[c.Program+1:]
	hasInput := slices.ContainsFunc(args, isInputName)
	switch p := programOf(name); {
	case slices.Contains([]string{"ar", "ld", "ld.lld", "nvlink", "link", "lib", "lld-link"}, p.name):
		return Call{Command: c, Name: p.name}, hasInput
	case changesGPUCode(p.name, args):
		return Call{Command: c, Name: p.name, Doubt: p.name + " changes the GPU code of a built file, which is not modelled; ask about that file instead"}, true
	case slices.Contains([]string{"cc1", "cc1plus", "f951", "lto1", "collect2"}, p.name):
		return Call{}, false // GCC's own jobs, which -v shows
	case isCompilerName(name) && p.kind != options.NoCompiler:
		return Call{c, p.name, true, doubtOf(c)}, isCompilerCall(c, p, hasInput)
	}
	if inner, ok := behindUnknown(c); ok {
		return callOf(inner)
	}
	compiles := slices.Contains(args, "-c") && slices.Contains(args, "-o") || findMark(args) != nil
	ok := compiles && programOf(name).kind == options.Guessed && isProgram(name) && slices.ContainsFunc(args, IsSourceName) && !isSentence(c.Words)
	return Call{c, baseName(name), true, doubtOf(c)}, ok
}

// behindUnknown finds a compile behind a program or a label that is no known launcher.
func behindUnknown(c Command) (Command, bool) {
	for i := c.Program + 1; i+1 < len(c.Words) && !quotesItsWords(c.Words[i]); i++ {
		if isFlag(c.Words[i+1]) && !spell.HasPrefix(c.Words[i-1], "-ccbin", "--compiler-bindir", "-o") && !shell.IsAssignment(c.Words[i]) && programOf(c.Words[i]).isCompiler() {
			return c.from(i), slices.ContainsFunc(c.Words[i:], IsSourceName)
		}
	}
	return c, false
}

// isCompilerCall tells a compile or link, even one that is cut short, from a question
// such as --version, and from a sentence that starts with a compiler's name.
func isCompilerCall(c Command, p program, hasInput bool) bool {
	args := c.Words[c.Program+1:]
	hasFlag := slices.ContainsFunc(args, func(word string) bool { return isFlag(word) || word == "/c" })
	switch {
	case len(args) == 0 || strings.HasPrefix(args[0], "-cc1") || args[0] == "-fc1" || args[0] == "=" || isSentence(c.Words):
		return false
	case hasInput:
		return hasFlag || p.isCompiler() && !slices.ContainsFunc(args, isPlainWord)
	case slices.ContainsFunc(args, isQuestion) || hasSentence(args):
		return false
	case slices.ContainsFunc(args, isCompileOnly) || slices.Contains(args, "-o"):
		return true
	}
	// A log that lists a compiler's flags has a label before them.
	labelled := slices.ContainsFunc(c.Words[:c.Program], isLabel) || c.Program > 0 && !IsLauncher(c.Words[0]) && !shell.IsAssignment(c.Words[0])
	return hasFlag && !labelled && (findMark(args) != nil || p.name == "nvcc" || p.kind == options.HIPCC)
}

// isQuestion reports whether a word makes a compiler print something about itself, as build systems ask when they configure.
func isQuestion(word string) bool {
	return slices.Contains([]string{"-V", "-v", "-h", "-E", "-", "/dev/null"}, word) ||
		spell.HasPrefix(word, "--version", "--help", "-dump", "-print-", "--print-", "--list-", "-arch-ls", "-code-ls", "--dryrun", "-dryrun", "-###")
}

// hasSentence reports whether a command's words hold a run of plain ones, or a label.
func hasSentence(args []string) bool {
	const shortest = 3 // the first may be the value of an option
	run := 0
	for _, word := range args {
		if run++; !isPlainWord(word) {
			run = 0
		}
		if run == shortest || run > 0 && isLabel(word) {
			return true
		}
	}
	return false
}

// doubtOf says why a logged command may not be the one that ran.
func doubtOf(c Command) string {
	const cutShort = "the command is cut short"
	args := c.Words[c.Program+1:]
	if i := slices.IndexFunc(c.Unexpanded, func(place int) bool { return mayChooseTargets(c, place) }); i >= 0 {
		return c.Words[c.Unexpanded[i]] + " may stand for any flags, and offdrv expands nothing"
	}
	switch {
	case len(args) == 0 || slices.ContainsFunc(args, isEllipsis) || lacksValue(args[len(args)-1]):
		return cutShort
	case !slices.ContainsFunc(args, isInputName) && !slices.ContainsFunc(args, func(word string) bool { return word == "-x" || word == "-" }):
		return cutShort + ": it names no input"
	case hasSentence(args):
		return "the command is mixed with other text"
	}
	return ""
}

// mayChooseTargets reports whether an unexpanded word can be more than a file, a folder or a macro.
func mayChooseTargets(c Command, place int) bool {
	word := c.Words[place]
	switch {
	case place < c.Program:
		return isReadVariable(word)
	case place == c.Program:
		return !programOf(word).isCompiler()
	}
	return !spell.HasPrefix(word, "-D", "-I", "-L", "-l", "-Wl,") && !IsSourceName(word) &&
		!slices.Contains([]string{"-o", "-I", "-L", "-D", "-isystem", "-MF", "-MT"}, c.Words[place-1])
}

// isReadVariable reports whether an assignment is to a variable that may change what a compiler does with its words.
func isReadVariable(assignment string) bool {
	return spell.HasPrefix(assignment, "NVCC_", "HIP_PLATFORM=", "HIPCC_", "HCC_", "OMPI_C", "MPICH_C", "I_MPI_C", "CCC_")
}

// MergeVariables returns some assignments after later ones, of which it keeps only those that a compiler reads.
func MergeVariables(env, later []string) []string {
	const maxVariables = 32
	for _, assignment := range later {
		if isReadVariable(assignment) {
			name := assignment[:strings.IndexByte(assignment, '=')+1]
			env = slices.DeleteFunc(slices.Clone(env), func(old string) bool { return strings.HasPrefix(old, name) })
			env = append(env[max(0, len(env)-maxVariables):], assignment)
		}
	}
	return env
}

func isEllipsis(word string) bool {
	word = strings.Trim(word, "[]<>()")
	return strings.HasSuffix(word, "...") || strings.HasSuffix(word, "…") || strings.HasPrefix(word, "...") && !strings.HasPrefix(word, ".../") ||
		strings.EqualFold(word, "truncated") || word == "snip"
}

// lacksValue reports whether a command cannot end with a word.
func lacksValue(word string) bool {
	return slices.Contains([]string{"-o", "-x", "-I", "-D", "-L", "-MF", "-MT", "-isystem", "-arch", "-code", "-gencode", "--generate-code", "-ccbin", "-Xcompiler", "--", `\`}, word) ||
		!strings.HasPrefix(word, "-D") && (strings.HasSuffix(word, "=") || strings.HasSuffix(word, ",") || strings.HasSuffix(word, "_"))
}

package build

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/spell"
)

// SimpleCommands returns each command of the entry's shell line, or its one command.
func (c *Command) SimpleCommands() []cmdline.ShellCommand {
	if c.line == "" {
		return []cmdline.ShellCommand{{Words: c.Words, Program: max(c.Place, 0), Dir: c.settings.Dir}}
	}
	commands, _ := cmdline.Commands(c.line, c.directory) // identify has reported a line that cannot be read
	return commands
}

// ProgramName returns a program's name without its folder, triple and version.
func ProgramName(word string) string {
	called, _ := cmdline.Identify([]string{word}, options.Settings{})
	return called.Name
}

// isNamedLikeCompiler reports whether a name ends as those of compilers do: cc, c++, mpicxx.
func isNamedLikeCompiler(name string) bool {
	name = strings.ToLower(strings.TrimRight(name, "-.0123456789"))
	return slices.ContainsFunc([]string{"cc", "++", "cxx"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

// mayWrap reports whether a program may run a compiler. A tool such as clang-tidy
// takes a compiler's command too, but builds nothing.
func mayWrap(words []string) bool {
	called, err := cmdline.Identify(words[:1], options.Settings{})
	switch {
	case err != nil || len(words) < 2:
		return false
	case called.Name == "cmake":
		return words[1] != "-E" || len(words) > 2 && (words[2] == "chdir" || strings.HasPrefix(words[2], "vs_link_"))
	case called.Kind == options.Guessed:
		return !isNamedLikeCompiler(called.Name)
	}
	return slices.Contains([]string{"python", "perl", "ctest"}, called.Name)
}

// wrappedPlace returns the place of a compiler among a wrapper's words, or -1.
// After an option, the name may be only that option's value.
func wrappedPlace(words []string) int {
	for i := 1; i < len(words)-1; i++ {
		word, previous := words[i], words[i-1]
		if options.IsOptionWord(word) || isFileWord(word) || options.IsOptionWord(previous) && previous != "--" && !strings.Contains(previous, "=") {
			continue
		}
		called, err := cmdline.Identify([]string{word}, options.Settings{})
		if err == nil && called.Place == 0 && called.Kind != options.NoCompiler && (called.Kind != options.Guessed || isCompilerFile(word, called.Name)) {
			if slices.ContainsFunc(words[i+1:], isFileWord) {
				return i
			}
			break
		}
	}
	return -1
}

// isCompilerFile is [isNamedLikeCompiler], but not for a script such as run_nvcc.py.
func isCompilerFile(word, name string) bool {
	return isNamedLikeCompiler(name) && path.Ext(word) != ".py"
}

func isFileWord(word string) bool {
	return isSourceWord(word) || IsObject(word) || IsArchive(word) || strings.HasPrefix(word, "@")
}

// unwrap looks behind a program such as "python3 wrap.py" or "ctest --launch ... --".
// It reports whether the command is now the compiler's, or is known to hide GPU code.
func (c *Command) unwrap(record Record) bool {
	for _, simple := range c.SimpleCommands() {
		words := simple.Words[simple.Program:]
		if len(words) == 0 || !mayWrap(words) {
			continue
		}
		if i := wrappedPlace(words); i >= 0 {
			if name := ProgramName(words[0]); name != "ctest" && name != "cmake" {
				c.Wrapper = scriptOf(words[:i])
			}
			c.line, c.settings.Dir = "", simple.Dir
			c.identify(slices.Concat(simple.Words[:simple.Program], words[i:]), record)
			return true
		}
		if c.IsOther() && c.hidesGPUCode(words[1:]) {
			c.Fault = &Limit{"'" + scriptOf(words) + "' seems to compile GPU code, and offdrv cannot see the command that it runs", true}
			return true
		}
	}
	return false
}

// scriptOf returns the name of the script that an interpreter runs, or else that of the program.
func scriptOf(words []string) string {
	if len(words) > 1 && slices.Contains([]string{".py", ".sh", ".pl", ".rb", ".js"}, path.Ext(words[1])) {
		return spell.Base(words[1])
	}
	return spell.Base(words[0])
}

// hidesGPUCode reports whether a script makes an object, from a GPU source or with flags for GPU code.
func (c *Command) hidesGPUCode(args []string) bool {
	compiles := slices.Contains(args, "-c") && slices.ContainsFunc(args, isSourceWord)
	return (compiles || IsObject(c.Output)) && asksForGPU(append(slices.Clip(args), c.File.Name, strings.TrimSuffix(c.Output, path.Ext(c.Output))))
}

// WrapperNote says what is assumed of the command's Wrapper.
func (c *Command) WrapperNote() string {
	return "'" + c.Wrapper + "' is taken to run the compiler's command unchanged"
}

package shell

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/spell"
)

// A Command is one simple command of a script.
type Command struct {
	Words         []string // with the assignments before the program, and without redirections
	Unexpanded    []int    // the words that hold a $VARIABLE, $(command) or `command`, as it is written
	Dir           string   // where the script's own cd leads, or ""
	Env           []string // what earlier commands export, as NAME=VALUE
	Before, After string   // the rest of the script
	Source        string   // the command as it is written, in a POSIX script
	Substituted   bool     // it stands inside $(...)
}

// Commands returns the simple commands of a script, in the order in which they
// would start. It takes every branch of a condition. The script is for a POSIX
// shell, or else for cmd.exe.
func Commands(script string, windows bool) ([]Command, error) {
	w := walker{script: script}
	switch {
	case windows:
		w.cmdLine()
	case isPlain(script):
		var words []string
		words, w.err = argfile.Split(script)
		w.add(Command{Words: words, Source: script}, &scope{})
	default:
		w.parse()
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.commands, nil
}

// isPlain reports whether a line is only words. Most are, and need no parser.
func isPlain(line string) bool {
	return !strings.ContainsAny(strings.TrimRight(line, Space), "&|;()<>#$`\n")
}

// A scope is what a command inherits from those before it.
type scope struct {
	dir      string
	pushed   []string // the folders that popd returns to
	env      []string
	assigned []string // the variables that are set and not exported
	loops    []string // the variables of the loops around it, as NAME=VALUE
}

// subshell returns a copy whose changes do not come back.
func (s *scope) subshell() *scope {
	return &scope{s.dir, slices.Clip(s.pushed), slices.Clip(s.env), slices.Clip(s.assigned), slices.Clip(s.loops)}
}

// A walker collects the commands of one script.
type walker struct {
	script        string
	commands      []Command
	substitutions int // how many $(...) are open
	work          int
	err           error
}

// maxWork bounds, in about bytes of memory, what the loops of a short script can grow to.
const maxWork = 64 << 20

var errTooLarge = errors.New("it has too many commands")

// spend counts work, and reports whether the walk may go on.
func (w *walker) spend(bytes int) bool {
	if w.work += bytes; w.work > maxWork+32*len(w.script) && w.err == nil {
		w.err = errTooLarge
	}
	return w.err == nil
}

// add records a command, and applies what it changes for the later ones.
func (w *walker) add(c Command, s *scope) {
	const commandSize, stringSize = 512, 16
	if len(c.Words) == 0 || !w.spend(commandSize+len(s.dir)+stringSize*(len(s.env)+len(s.assigned)+len(s.pushed))) {
		return
	}
	c.Dir, c.Env, c.Substituted = s.dir, slices.Clip(s.env), w.substitutions > 0
	w.commands = append(w.commands, c)
	s.apply(c.Words)
}

func (s *scope) apply(words []string) {
	last := words[len(words)-1]
	switch name := words[0]; {
	case name == "popd" && len(s.pushed) > 0:
		s.dir, s.pushed = s.pushed[len(s.pushed)-1], slices.Clip(s.pushed[:len(s.pushed)-1])
	case IsAssignment(name) && len(Assignments(words)) == len(words):
		s.assigned = append(s.assigned, words...)
	case len(words) == 1:
	case name == "pushd":
		s.pushed, s.dir = append(s.pushed, s.dir), Within(s.dir, last)
	case name == "cd" || name == "CD":
		s.dir = Within(s.dir, last)
	case name == "export" || name == "set" || name == "SET":
		for _, word := range words[1:] {
			if IsAssignment(word) {
				s.env = append(s.env, word)
			} else if value, ok := Lookup(s.assigned, word); ok {
				s.env = append(s.env, word+"="+value)
			}
		}
	}
}

// Effect returns the folder that a command changes to, and the variables that it exports.
func Effect(words []string) (dir string, env []string) {
	var s scope
	s.apply(words)
	return s.dir, s.env
}

// Within returns the folder that a change of folder leads to.
func Within(dir, change string) string {
	switch {
	case change == "":
		return dir
	case dir == "" || spell.IsAbs(change):
		return change
	case spell.IsWindowsPath(dir):
		return spell.Path(dir, change)
	}
	return path.Join(dir, change)
}

// IsAssignment reports whether a word has the form NAME=VALUE.
func IsAssignment(word string) bool {
	for i, c := range []byte(word) {
		if c != '_' && !('a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9') {
			return c == '=' && i > 0
		}
	}
	return false
}

// Assignments returns the words that have the form NAME=VALUE.
func Assignments(words []string) (assignments []string) {
	for _, word := range words {
		if IsAssignment(word) {
			assignments = append(assignments, word)
		}
	}
	return assignments
}

// Lookup returns the last value that some assignments give to a variable.
func Lookup(assignments []string, name string) (string, bool) {
	for _, assignment := range slices.Backward(assignments) {
		if variable, value, _ := strings.Cut(assignment, "="); variable == name {
			return value, true
		}
	}
	return "", false
}

package invocation

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// A launcher is a program that runs the command which follows it.
type launcher struct {
	name     string
	valued   []string // its options that take the next word
	operands int      // the words other than options that stand before the command
	seeks    bool     // it has too many options to list, so the command starts at a compiler's name
}

var launchers = [...]launcher{
	{name: "ccache"}, {name: "sccache"}, {name: "distcc"}, {name: "icecc"}, {name: "buildcache"}, {name: "--"},
	{name: "env", valued: []string{"-u", "--unset", "-C", "--chdir"}},
	{name: "time", valued: []string{"-f", "--format", "-o", "--output"}},
	{name: "nice", valued: []string{"-n", "--adjustment"}},
	{name: "ionice", valued: []string{"-c", "-n"}},
	{name: "timeout", valued: []string{"-s", "--signal", "-k", "--kill-after"}, operands: 1},
	{name: "taskset", operands: 1},
	{name: "stdbuf", valued: []string{"-i", "-o", "-e"}},
	{name: "sudo", valued: []string{"-u", "-g"}},
	{name: "libtool", valued: []string{"--tag", "--mode"}},
	{name: "nohup"}, {name: "command"}, {name: "exec"},
	{name: "srun", seeks: true}, {name: "mpirun", seeks: true}, {name: "mpiexec", seeks: true}, {name: "bear", seeks: true},
	{name: "docker", seeks: true}, {name: "podman", seeks: true}, {name: "singularity", seeks: true}, {name: "apptainer", seeks: true},
	{name: "conda", seeks: true}, {name: "micromamba", seeks: true}, {name: "strace", seeks: true}, {name: "scorep", seeks: true},
}

func launcherOf(word string) *launcher {
	name := baseName(word)
	for i := range launchers {
		if launchers[i].name == name {
			return &launchers[i]
		}
	}
	return nil
}

// IsLauncher reports whether a program, such as ccache, runs the command that follows it.
func IsLauncher(program string) bool { return launcherOf(program) != nil }

// length returns how many words the launcher that starts them takes for itself.
func (l *launcher) length(words []string) int {
	if l.seeks {
		return max(0, slices.IndexFunc(words, func(word string) bool {
			return !shell.IsAssignment(word) && !strings.Contains(word, ":") && programOf(word).isCompiler() && (!strings.Contains(word, "/") || strings.Contains(word, "bin/"))
		}))
	}
	n := 1
	for operands := l.operands; n < len(words) && words[n] != "--"; n++ {
		switch word := words[n]; {
		case slices.Contains(l.valued, word):
			n++
		case strings.HasPrefix(word, "-"):
		case operands > 0:
			operands--
		default:
			return n
		}
	}
	return min(n, len(words))
}

// prefixLength returns how many of the first words only launch the command
// after them, or are what a terminal or a build log puts before it.
func prefixLength(words []string) int {
	n := 0
	for n < len(words) {
		step := prefixStep(words[n:])
		if step == 0 {
			break
		}
		n += step
	}
	if n == len(words) || !isProgram(words[n]) {
		return 0 // a launcher with no command is itself the compiler, as distcc can be
	}
	return n
}

func prefixStep(words []string) int {
	word, name, next := words[0], baseName(words[0]), words[min(1, len(words)-1):]
	switch {
	case shell.IsAssignment(word), isStamp(word), word == "$", word == "+", word == "#", strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]"):
		return 1
	case strings.HasSuffix(word, ":") && len(word) > 2:
		return max(1, labelLength(words))
	case name == "offdrv" && next[0] == "run":
		return 2
	case name == "cmake" && len(next) > 1 && next[0] == "-E" && (next[1] == "env" || next[1] == "time"):
		return 2
	case name == "cmake" && len(next) > 1 && next[1] == "__run_co_compile":
		return max(slices.Index(words, "--"), 0)
	case (name == "sh" || name == "bash") && baseName(next[0]) == "libtool", name == "perl" && programOf(next[0]).isCompiler():
		return 1
	case launcherOf(word) != nil:
		return launcherOf(word).length(words)
	case !isProgram(word) || programOf(word).kind != options.Guessed:
		return 0
	case startsWithCompiler(next):
		return 1 // an unknown program that is given a compiler
	}
	return labelLength(words)
}

// labelLength returns how many words that are no options stand before a compiler, if the
// first is nothing that offdrv knows: "Running command:", "FAILED: a.o", "ssh node". Else it is 0.
func labelLength(words []string) int {
	const longest = 8
	end := slices.IndexFunc(words[:min(len(words), longest)], func(word string) bool {
		return strings.HasPrefix(word, "-") || isCompilerName(word) || IsLauncher(word)
	})
	if end <= 0 || strings.HasPrefix(words[end], "-") || !isProgram(words[0]) || programOf(words[0]).kind != options.Guessed {
		return 0
	}
	return end
}

func startsWithCompiler(words []string) bool {
	return programOf(words[0]).isCompiler() || words[0] == "--" && len(words) > 1 && programOf(words[1]).isCompiler()
}

// listingFlags choose a view, and may stand before a pasted command.
var listingFlags = []string{"-###", "-ccc-print-phases", "-ccc-print-bindings"}

// firstWord returns the index of the first word that is no listing flag.
func (r *reader) firstWord() int {
	i := 0
	for i < len(r.words) && slices.Contains(listingFlags, r.words[i].Text) {
		i++
	}
	return i
}

// takeCompiler consumes the launchers and the compiler's name, if the words start with them.
func (r *reader) takeCompiler() {
	r.Place, r.Lowered = -1, r.defaults.Lowered
	first := r.firstWord()
	if first == len(r.words) || options.IsOptionWord(r.words[first].Text) && r.words[first].Text != "--" {
		return
	}
	texts := make([]string, len(r.words)-first)
	for i := range texts {
		texts[i] = r.words[first+i].Text
	}
	n := prefixLength(texts)
	if !isProgram(texts[n]) {
		return
	}
	r.Launchers, r.Compiler, r.Place = texts[:n:n], texts[n], r.words[first+n].Typed
	r.words = slices.Delete(r.words, first, first+n+1)
	for _, word := range r.Launchers {
		r.Lowered = r.Lowered || baseName(word) == "offdrv"
	}
	r.env = append(r.env, shell.Assignments(r.Launchers)...)
	r.program = programOf(r.Compiler)
	r.applyWrapper(texts[n+1:])
	r.applyRecord()
	r.applyFlags(texts[n+1:])
	r.Name, r.Kind, r.CXX, r.Host = r.program.name, r.program.kind, r.program.cxx, r.program.host
	if r.Host == "" && r.windows {
		r.Host = windowsHost
	}
}

// getenv returns what the line itself assigns to a variable.
func (r *reader) getenv(name string) string {
	value, _ := shell.Lookup(r.env, name)
	return value
}

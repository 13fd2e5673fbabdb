package compdb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
)

// A Kind is a family of compilers.
type Kind uint8

// The kinds.
const (
	Other Kind = iota // nvcc, MSVC, Intel's, MPI wrappers: nothing that can be planned
	GCC
	Clang
	HIPCC
)

// A Call is a compiler with its arguments, without the launchers before it.
type Call struct {
	Compiler string // as written
	Kind     Kind
	Args     []string
	Lowered  bool     // it goes through "offdrv run"
	Settings []string // the settings that "offdrv run" is given
	CCache   bool     // it goes through ccache, with no word marked --ccache-skip
}

// CallOf finds the compiler in a command.
func CallOf(words []string) Call {
	words = slices.Clone(words)
	var c Call
	for len(words) > 0 {
		name, n := spell.Program(words[0]), options.SettingWords(words)
		variable, _, assigns := strings.Cut(words[0], "=")
		switch {
		case n > 0:
			c.Settings = append(c.Settings, words[:n]...)
		case name == "offdrv" || name == "run" && c.Lowered:
			c.Lowered = true
		case name == "ccache":
			c.CCache = !slices.Contains(words, "--ccache-skip")
		case name == "env" || options.IsLauncher(name) || assigns && !strings.ContainsAny(variable, `/\`):
		default:
			c.Compiler, c.Kind, c.Args = words[0], kindOf(words[0]), slices.DeleteFunc(words[1:], isNotForCompiler)
			return c
		}
		words = words[max(n, 1):]
	}
	return c
}

// isNotForCompiler picks the words to leave out: ccache's own, and CMake's
// module maps, which the build itself writes and which hold no offload flags.
func isNotForCompiler(word string) bool {
	return word == "--ccache-skip" || strings.HasPrefix(word, "@") && strings.HasSuffix(word, ".modmap")
}

// Words splits an entry's command.
func (e *Entry) Words() ([]string, error) {
	if e.Fault != nil || len(e.Arguments) > 0 || e.Command == nil {
		return e.Arguments, e.Fault
	}
	command := *e.Command
	if e.OnWindows() {
		// On Windows a backslash escapes only a double quote, and a single quote is a letter.
		command = strings.NewReplacer(`\"`, `\"`, `\`, `\\`, `'`, `\'`).Replace(command)
	}
	words, err := options.Split(strings.TrimSuffix(strings.TrimPrefix(command, ": && "), " && :"))
	if err != nil {
		return nil, fmt.Errorf("cannot split the entry's command: %w", err)
	}
	return words, nil
}

func kindOf(compiler string) Kind {
	name := spell.Program(compiler)
	switch bare := strings.TrimRight(name, "-.0123456789"); {
	case options.IsClang(compiler) && !strings.Contains(name, "clang-cl"):
		return Clang
	case name == "hipcc" || name == "hipcc.bin" || name == "hipcc.pl":
		return HIPCC
	case slices.Contains([]string{"gcc", "g++"}, bare[strings.LastIndex(bare, "-")+1:]):
		return GCC
	case (name == "cc" || name == "c++") && slices.Contains([]string{"", "/bin/", "/usr/bin/"}, strings.TrimSuffix(compiler, name)):
		// Elsewhere these are often a site's wrapper around some Clang.
		return GCC
	}
	return Other
}

// Clang returns the Clang command line, from the compiler's name on, that a
// call of Clang or hipcc comes to.
func (c Call) Clang() []string {
	if c.Kind == HIPCC {
		return throughHIPCC(c.Args)
	}
	return append([]string{c.Compiler}, c.Args...)
}

// IsVendors reports whether the compiler is AMD's build of Clang, which has options of its own.
func (c Call) IsVendors() bool {
	return c.Kind == HIPCC || strings.HasPrefix(spell.Program(c.Compiler), "amdclang") || strings.Contains(strings.ToLower(c.Compiler), "rocm")
}

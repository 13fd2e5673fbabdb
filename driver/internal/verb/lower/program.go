package lower

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/release"
)

// A Machine answers questions about the programs that a command names.
type Machine interface {
	// Follow returns the file that a program's name leads to, through any links, or "".
	Follow(name string) string
	// Version returns what the compiler prints for --version.
	Version(inv options.Invocation) (string, error)
}

// commandStart returns the place of the compiler's own command in that of a tool
// which is given one, as in "clang-scan-deps -format=p1689 -- clang++ …" and
// "perl hipcc.pl …". It is 0 for any other.
func commandStart(words []string, inv options.Invocation) int {
	if inv.Kind == options.Known || inv.Kind == options.HIPCC {
		return 0
	}
	for i := max(inv.Place, 0) + 1; i < len(words); i++ {
		afterDashes := words[i-1] == "--"
		if !afterDashes && i != inv.Place+1 {
			continue
		}
		switch kind := kindOf(words[i]); {
		case kind == options.Known, kind == options.HIPCC, kind != options.Unnamed && afterDashes && inv.Kind == options.NoCompiler:
			return i
		}
	}
	return 0
}

func kindOf(program string) options.CompilerKind {
	inv, _ := cmdline.Identify([]string{asName(program)}, options.Settings{})
	return inv.Kind
}

// asName keeps a program's path from being read as a shell line.
func asName(program string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' {
			return '_'
		}
		return r
	}, program)
}

// anyProgram is a name that says nothing of the compiler behind it.
const anyProgram = "cc"

// followLinks reads the command as that of the compiler which an unknown name leads to, if there is one.
func (r *request) followLinks(l *line) (*line, error) {
	if l.Invocation.Kind == options.Guessed {
		target := r.machine.Follow(r.typed[l.Invocation.Place])
		if kind := kindOf(target); kind == options.Known || kind == options.HIPCC {
			r.args[l.Invocation.Place] = asName(target)
			return r.read()
		}
	}
	return l, nil
}

// needsVersion reports whether what is written depends on which compiler it is,
// when nothing has told. A command with no device side is lowered alike for all.
func (l *line) needsVersion() bool {
	hasGPUSource := slices.ContainsFunc(l.Args, func(a *options.Arg) bool {
		return a.IsInput() && (strings.HasSuffix(a.Value(), ".hip") || strings.HasSuffix(a.Value(), ".cu"))
	})
	return l.DefaultRelease && (l.opaque || l.log.Failed() || len(l.Choices) > 0 || hasGPUSource || l.linksUnseenDevices())
}

// banners tell a compiler by what it prints for --version. A wrapper's banner stands
// before that of the compiler which it runs.
var banners = [...]struct {
	pattern string // its group is the release
	family  release.Family
}{
	{`Cuda compilation tools, release (\d+\.\d+)`, release.NVCC},
	{`clang version (\d+)`, release.Clang},
	{`flang(?:-new)? version (\d+)`, release.Flang},
	{`(?s)^[^\n]*\) (\d+)\.\d+.*Free Software Foundation`, release.GCC},
}

// askVersion reads the command as that of the release which the compiler says it is.
func (r *request) askVersion(l *line) (*line, error) {
	inv := l.Invocation
	inv.Compiler = r.typed[inv.Place]
	banner, err := r.machine.Version(inv)
	for _, b := range &banners {
		found := regexp.MustCompile(b.pattern).FindStringSubmatch(banner)
		if err != nil || found == nil {
			continue
		}
		name := strings.ToLower(b.family.String())
		r.settings.Recorded = name + "-" + found[1]
		switch {
		case b.family == release.Clang && strings.Contains(banner, "HIP version"):
			r.args[inv.Place] = "hipcc"
		case inv.Kind != options.Guessed && (inv.Kind != options.Known || b.family != l.Release.Family):
			r.args[inv.Place] = name // such as the gcc of macOS, which is Clang
		}
		return r.read()
	}
	if l.opaque && len(l.Choices) == 0 && !l.log.Failed() {
		return l, nil // the options are kept for the newest release, and the compiler will judge them
	}
	const advice = "name its release with --emulate"
	if err != nil {
		return nil, fmt.Errorf("'%s --version' failed: %v; %s", inv.Compiler, err, advice)
	}
	return nil, fmt.Errorf("'%s --version' shows no Clang version, nor one of nvcc or GCC, and only those take the lowered options; if it is one, %s", inv.Compiler, advice)
}

package options

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

// A command from a build log does not always start with Clang's name. Since
// inputs need not exist, any other first word would be linked without a sound.
var (
	// launchers run the command that follows them. So does "--" before a compiler.
	launchers = []string{"ccache", "sccache", "distcc", "icecc", "buildcache", "--"}

	// otherCompilers are no Clang drivers, though some of them run one.
	otherCompilers = []string{
		"cc", "c++", "gcc", "g++", "nvcc", "nvc", "nvc++", "hipcc", "icx", "icpx", "CC", "mpicc", "mpicxx", "mpic++",
	}
)

// IsLauncher reports whether a program, such as ccache, runs the command that follows it.
func IsLauncher(program string) bool { return slices.Contains(launchers, path.Base(program)) }

// takePrefix consumes, at the place of the first word, the launchers before a
// compiler's name, and that name if it is not Clang's.
func (p *parser) takePrefix(words []argfile.Word, first int) []argfile.Word {
	n := slices.IndexFunc(words[first:], func(w argfile.Word) bool { return !IsLauncher(w.Text) })
	if n < 0 {
		return words
	}
	word := words[first+n].Text
	if _, isClang := ParseCompilerName(word); isClang {
		return slices.Delete(words, first, first+n)
	}
	if word == "" || word[0] == '-' || !slices.Contains(otherCompilers, path.Base(word)) {
		return words
	}
	p.log.Advisef(diag.Unmodelled, "'%s' is not Clang; its arguments are planned as Clang would take them", word).
		Notef("if it runs Clang, it may add arguments of its own; paste the command that it runs")
	return slices.Delete(words, first, first+n+1)
}

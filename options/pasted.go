package options

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/release"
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
	if IsClang(word) {
		return slices.Delete(words, first, first+n)
	}
	if word == "" || word[0] == '-' || !slices.Contains(otherCompilers, path.Base(word)) {
		return words
	}
	p.log.Advisef(diag.Unmodelled, "'%s' is not Clang; its arguments are planned as Clang would take them", word).
		Notef("if it runs Clang, it may add arguments of its own; paste the command that it runs")
	return slices.Delete(words, first, first+n+1)
}

// listingFlags choose a view, and may stand before a pasted command.
var listingFlags = []string{"-###", "-ccc-print-phases", "-ccc-print-bindings"}

// takeCompilerName consumes a first word that names Clang. It returns the
// release in the name, or 0.
func (p *parser) takeCompilerName(words []argfile.Word) ([]argfile.Word, int) {
	i := slices.IndexFunc(words, func(w argfile.Word) bool { return !slices.Contains(listingFlags, w.Text) })
	if i >= 0 && !p.lenient {
		// A lenient parser's words go on to a real program, so none may be lost.
		words = p.takePrefix(words, i)
	}
	if i < 0 || i == len(words) {
		return words, 0
	}
	name, ok := parseCompilerName(words[i].Text)
	if !ok {
		return words, 0
	}
	p.Layout.Compiler, p.CXXMode, p.Host.Triple = words[i].Text, name.cxx, name.Triple
	if name.cl {
		p.refuseCLMode()
	}
	return slices.Delete(words, i, i+1), name.release
}

// A compilerName is what the name of a Clang program says about it.
type compilerName struct {
	cxx     bool   // clang++
	cl      bool   // clang-cl
	release int    // the major version, or 0
	Triple  Triple // the default target, in a name such as aarch64-linux-gnu-clang
}

// IsClang reports whether a word names a Clang driver, as "clang++-22",
// "clang-cl" and "/opt/rocm/llvm/bin/amdclang" do.
func IsClang(word string) bool {
	_, ok := parseCompilerName(word)
	return ok
}

// parseCompilerName reports false if the word names no Clang.
func parseCompilerName(word string) (name compilerName, ok bool) {
	if strings.HasPrefix(word, "-") || strings.HasPrefix(word, "@") {
		return name, false
	}
	base := strings.TrimSuffix(path.Base(strings.ReplaceAll(word, `\`, "/")), ".exe")
	vendor, rest, ok := strings.Cut(base, "clang")
	if !ok || vendor != "" && vendor != "amd" && !strings.HasSuffix(vendor, "-") {
		return name, false
	}
	if t := Triple(strings.TrimSuffix(vendor, "-")); t.known(release.Newest()) {
		name.Triple = t
	}
	rest, name.cxx = strings.CutPrefix(rest, "++")
	rest, name.cl = strings.CutPrefix(rest, "-cl")
	version := strings.TrimPrefix(rest, "-")
	if version == "" {
		return name, rest == ""
	}
	major, _, _ := strings.Cut(version, ".")
	name.release, _ = strconv.Atoi(major)
	return name, name.release > 0 && strings.Trim(version, "0123456789.") == ""
}

func (p *parser) nearestRelease(number int) *release.Profile {
	nearest := release.Nearest(number)
	if nearest.Number != number {
		p.log.Advisef(diag.Unmodelled, "Clang %d is not modelled; planning as the nearest release, Clang %d", number, nearest.Number).
			Notef("the releases are %s; choose one with --emulate", knownReleases())
	}
	return nearest
}

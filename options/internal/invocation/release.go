package invocation

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A version is the first two numbers of one such as 12.4.1. The zero version is none.
type version struct{ major, minor int }

// parseVersion reads the version that a text starts with.
func parseVersion(text string) (v version) {
	digits := func(text string) (int, string) {
		rest := strings.TrimLeft(text, "0123456789")
		n, _ := strconv.Atoi(cmp.Or(text[:len(text)-len(rest)], "0"))
		return n, rest
	}
	if v.major, text = digits(text); strings.HasPrefix(text, ".") {
		v.minor, _ = digits(text[1:])
	}
	return v
}

func (v version) compare(w version) int {
	return cmp.Or(cmp.Compare(v.major, w.major), cmp.Compare(v.minor, w.minor))
}

type rocm struct {
	version
	clang int
}

// rocms gives the LLVM release of which each ROCm's Clang is a snapshot.
var rocms = [...]rocm{
	{version{6, 0}, 17}, {version{6, 1}, 17}, {version{6, 2}, 18}, {version{6, 3}, 18}, {version{6, 4}, 19},
	{version{7, 0}, 20}, {version{7, 1}, 20}, {version{7, 2}, 22},
	{version{7, 13}, 23}, {version{7, 14}, 23}, {version{10, 0}, 23}, {version{10, 1}, 24}, {version{10, 2}, 24},
}

// A named release is a compiler and its version, as a name, a folder or a setting gives them.
type named struct {
	family release.Family
	rocm   bool // the version is ROCm's
	version
	anyMinor bool // as in /usr/local/cuda-12, a link to whichever 12.x is installed
}

var lastCUDA11 = named{family: release.NVCC, version: version{11, 8}, anyMinor: true}

// namers are the words that come before a version, in a setting and in a folder's name.
var namers = [...]struct {
	word    string
	folders []string
	named
}{
	{"rocm", []string{"rocm", "llvm-amdgpu", "hip", "hipcc"}, named{rocm: true}},
	{"clang", []string{"llvm", "clang", "llvm-project", "clang+llvm", "clang-wrapper"}, named{}},
	{"flang", []string{"flang"}, named{family: release.Flang}},
	{"nvcc", []string{"cuda", "cudatoolkit", "cuda-toolkit", "cuda-merged", "cuda_nvcc", "cuda-nvcc", "nvcc"}, named{family: release.NVCC}},
	{"gcc", []string{"gcc", "gcc-toolset", "gcc-native", "gcc-wrapper"}, named{family: release.GCC}},
}

// parseNamed reads "22", "clang-22", "rocm-6.4", "gcc-12.2.0", or a family's name alone.
func parseNamed(text string) (named, bool) {
	word, number, _ := strings.Cut(text, "-")
	if parseVersion(text).major > 0 {
		word, number = "clang", text
	}
	for _, n := range &namers {
		if n.word == word {
			n.version = parseVersion(number)
			return n.named, n.major > 0 || text == word
		}
	}
	return named{}, false
}

// inFolder returns the release of a family that a compiler's folder names, as
// /usr/lib/llvm-19, /opt/rocm/6.2.0 and C:\CUDA\v12.4 do.
func inFolder(compiler string, family release.Family) (found named) {
	folders := foldersOf(compiler)
	for i, folder := range folders[:max(len(folders)-1, 0)] {
		if i == 2 && folders[1] == "store" { // Nix and Guix put a hash first
			_, folder, _ = strings.Cut(folder, "-")
		}
		if i > 0 && folders[i-1] == "rocm" && strings.HasPrefix(folder, "core-") { // /opt/rocm/core-7.13
			folder = "rocm" + folder[len("core"):]
		}
		for _, n := range &namers {
			for _, word := range n.folders {
				rest, ok := strings.CutPrefix(folder, word)
				if !ok || n.family != family && n.family != family.Driver() {
					continue
				}
				n.setFolderVersion(strings.TrimLeft(cmp.Or(rest, folders[i+1]), "-_v@"))
				if (n.major > 0 || folder == "rocm") && (n.rocm || !found.rocm || found.major == 0) {
					found = n.named
				}
			}
		}
	}
	return found
}

// foldersOf returns the parts of a path for Unix or Windows, in lower case.
func foldersOf(path string) []string {
	return strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '/' || r == '\\' })
}

// setFolderVersion reads the version in a folder's name, which people write more freely than a setting.
func (n *named) setFolderVersion(text string) {
	const maxMajor = 40 // a greater number is a date, or a version without its dot
	n.version = parseVersion(text)
	dotted := strings.HasPrefix(strings.TrimLeft(text, "0123456789"), ".")
	switch {
	case n.major < maxMajor:
		n.anyMinor = n.family == release.NVCC && !dotted
	case !dotted && (n.family == release.NVCC && n.major < 200 || n.rocm && n.major < 100): // cuda118, rocm64
		n.version = version{n.major / 10, n.major % 10}
	default:
		n.version = version{}
	}
}

// family returns the family of the compiler; with none named, a setting picks it.
func (r *reader) family() release.Family {
	if r.Kind == options.Unnamed || r.Kind == options.Guessed && !r.program.guessed {
		n, _ := parseNamed(cmp.Or(r.flags.values[emulateFlag], r.defaults.Emulate))
		return n.family
	}
	return r.program.family
}

// chooseRelease takes the first source that names a release of the compiler's family.
func (r *reader) chooseRelease() error {
	family := r.family()
	flag, err := parseSetting(r.flags.values[emulateFlag], "--emulate")
	if err != nil {
		return err
	}
	// A bad variable matters only if it is looked at.
	variable, badVariable := parseSetting(r.defaults.Emulate, "OFFDRV_EMULATE")
	recorded, _ := parseNamed(r.defaults.Recorded)
	toolkit := func(text string) named { return named{family: release.NVCC, version: parseVersion(text)} }
	r.Release, r.Assumed = family.Newest(), true
	folder := inFolder(cmp.Or(r.behind, r.Compiler), family)
	var linked named // what a link such as cuda-11 is assumed to lead to, if nothing else tells
	if last := family.Nearest(folder.major, math.MaxInt); folder.anyMinor && last.Number == folder.major {
		r.Release, folder = last, named{}
	} else if folder.anyMinor && folder.major == lastCUDA11.major {
		linked, folder = lastCUDA11, named{}
	}
	sources := [...]named{
		flag, toolkit(r.flags.values[cudaVersionFlag]), {family: family, version: r.program.version}, folder,
		recorded, variable, toolkit(r.defaults.CUDAVersion), linked,
	}
	const firstVariable = 5
	fork := r.program.fork
	for i, n := range sources {
		if i == firstVariable && badVariable != nil {
			return badVariable
		}
		if n.family == family.Driver() { // a release of LLVM or of ROCm is one of flang too
			n.family = family
		}
		if fork = fork || n.rocm; n.family == family && n.major > 0 {
			r.Release, r.Assumed = r.nearest(n), n.anyMinor && n == linked
			break
		}
	}
	if toolkit := r.toolkitInPath(); toolkit != 0 && family != release.NVCC {
		r.defaults.CUDAVersion = toolkit.String() // only the flag overrides it
	}
	if r.Fork == "" && family.Driver() == release.Clang && r.Kind != options.NotModelled && (fork || folder.rocm) {
		r.Fork = "ROCm"
	}
	return nil
}

// toolkitInPath returns the version in the folder that Clang's --cuda-path= names, or 0.
func (r *reader) toolkitInPath() (toolkit gpu.CUDAVersion) {
	for _, w := range r.words {
		if dir, ok := strings.CutPrefix(w.Text, "--cuda-path="); ok {
			n := inFolder(dir+"/bin", release.NVCC)
			// A link such as cuda-12 may lead to any minor version, so it tells only that 13 lacks the old archs.
			if toolkit = gpu.CUDAVersion(100*n.major + n.minor); n.anyMinor && n.major < 13 || n.major < 7 {
				toolkit = 0
			}
		}
	}
	return toolkit
}

// nearest returns the release to plan as, and warns if that is not the one named.
func (r *reader) nearest(n named) *release.Profile {
	p, exact := n.profile()
	if n.rocm {
		r.Fork = n.String()
	}
	if n.rocm && n.family == release.Flang && n.major < 7 && !strings.HasSuffix(r.Name, "-new") {
		r.Kind, r.program.maker = options.NotModelled, "the classic Flang of "+n.String()+", which is not LLVM's flang,"
	}
	if n.family == release.NVCC {
		r.toolkit = gpu.CUDAVersion(100*n.major + n.minor)
	}
	if !exact || n.rocm {
		r.Named = n.String()
	}
	if !exact {
		r.Newer = n.isNewerThan(p)
		if n.isBeyond() {
			r.Beyond = n.String()
		}
		r.log.Advisef(diag.Unmodelled, "%s is not modelled; planning as the nearest release, %s", n, p.Title()).
			Notef("the releases are %s; choose one with --emulate", releasesOf(n.family))
	}
	return p
}

// profile returns the nearest known release, and whether it is the one named.
func (n named) profile() (p *release.Profile, exact bool) {
	if !n.rocm {
		p = n.family.Nearest(n.major, n.minor)
		return p, p.Number == n.major && (p.Family != release.NVCC || p.Minor == n.minor)
	}
	row := n.nearestROCm()
	p = n.family.Nearest(row.clang, 0)
	return p, row.version == n.version && p.Number == row.clang
}

// nearestROCm returns the last known ROCm that is no later than n, or the first of all.
func (n named) nearestROCm() rocm {
	row := rocms[0]
	for _, later := range &rocms {
		if later.compare(n.version) <= 0 {
			row = later
		}
	}
	return row
}

// isNewerThan reports whether n may accept more than p, as which it is planned. Between two
// modelled releases of one major version, such as nvcc 12.5 or ROCm 6.5, offdrv knows enough.
func (n named) isNewerThan(p *release.Profile) bool {
	if n.rocm {
		const firstPreview = 9 // ROCm 7.9 to 7.12 are based on an LLVM that is not confirmed
		return n.compare(version{7, firstPreview}) >= 0
	}
	return n.isBeyond() && n.compare(version{p.Number, p.Minor}) > 0
}

// isBeyond reports whether a release is older or newer than all that are known.
func (n named) isBeyond() bool {
	first, last := rocms[0].version, rocms[len(rocms)-1].version
	if all := n.family.Releases(); !n.rocm {
		first, last = version{all[0].Number, all[0].Minor}, version{all[len(all)-1].Number, all[len(all)-1].Minor}
	}
	return n.compare(first) < 0 || n.compare(last) > 0 || n.rocm && n.nearestROCm().clang > release.Newest().Number
}

func (n named) String() string {
	switch {
	case n.rocm:
		return fmt.Sprintf("ROCm %d.%d", n.major, n.minor)
	case n.family == release.NVCC:
		return fmt.Sprintf("nvcc %d.%d", n.major, n.minor)
	}
	return fmt.Sprintf("%s %d", n.family, n.major)
}

// parseSetting reads a release that the user asks for, which must be a known one.
func parseSetting(text, setting string) (named, error) {
	if text == "" {
		return named{}, nil
	}
	n, ok := parseNamed(text)
	_, exact := n.profile()
	if listed := exact || n.rocm && n.nearestROCm().version == n.version; ok && (n.major == 0 || listed && strings.Trim(text[strings.IndexByte(text, '-')+1:], "0123456789.") == "") {
		return n, nil
	}
	known := releasesOf(n.family)
	if n.rocm {
		first, last := rocms[0], rocms[len(rocms)-1]
		known = fmt.Sprintf("rocm-%d.%d to rocm-%d.%d", first.major, first.minor, last.major, last.minor)
	} else if !ok {
		known += ", and such as rocm-6.4, nvcc-12.9 or gcc-14"
	}
	return n, fmt.Errorf("unknown release '%s' in %s; the releases are %s", text, setting, known)
}

// releasesOf lists a family's releases as --emulate takes them.
func releasesOf(f release.Family) string {
	var names []string
	for _, p := range f.Releases() {
		names = append(names, strings.TrimPrefix(p.String(), "clang-"))
	}
	return strings.Join(names, ", ")
}

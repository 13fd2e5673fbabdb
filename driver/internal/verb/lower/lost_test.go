package lower_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// machine has a few links, and compilers that tell their versions.
type machine struct{}

func (machine) Follow(name string) string {
	return map[string]string{"cc": "/usr/bin/x86_64-linux-gnu-gcc-14", "site-cc": "/opt/rocm/bin/hipcc.bin", "links/clang++": "/usr/bin/ccache"}[name]
}

func (machine) Version(inv options.Invocation) (string, error) {
	switch name := path.Base(inv.Compiler); {
	case strings.HasPrefix(name, "hipcc") || name == "site-cc" || name == "mpihip":
		return "HIP version: 7.0\nAMD clang version 20.0.0git\n", nil
	case name == "mpicc":
		return "gcc (Debian 14.2.0-19) 14.2.0\nCopyright (C) 2024 Free Software Foundation, Inc.\n", nil
	case name == "nvcc":
		return "nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release 12.9, V12.9.86\n", nil
	case name == "silent":
		return "", errors.New("exit status 1")
	}
	return "clang version 22.1.5\n", nil
}

// files is a file system in which only the last part of a name counts.
type files map[string]string

func (f files) Open(name string) (fs.File, error) {
	text, ok := f[path.Base(name)]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return fstest.MapFS{"f": {Data: []byte(text)}}.Open("f")
}

var launchers = []string{
	"", "", "ccache", "sccache", "env A=1", "/usr/bin/time -f %e", "nice -n 5 ccache", "ccache debug=true", "distcc", "my-launcher",
	"cmake -E env B=2", "perl", "clang-scan-deps -format=p1689 --", "env -u C sccache",
}

// A toolchain is the programs and the work of one family of compilers.
type toolchain struct {
	family    release.Family
	compilers []string // of these, what has no device side by its words has none
	named     []string // wrappers whose names tell what they are
	wrappers  []string

	hostCompiles, otherWork []string
}

var toolchains = []toolchain{
	{
		family:       release.Clang,
		compilers:    []string{"clang++", "clang-20", "/opt/rocm-6.4.1/bin/amdclang++", "links/clang++", "/my tools/clang++-23"},
		named:        []string{"hipcc", "hipcc.bin", "/opt/rocm/bin/hipcc.pl"},
		wrappers:     []string{"site-cc", "mpihip", "mpicxx", "silent", "./wrap.tool", "icpx"},
		hostCompiles: []string{"-c a.c", "-c a.cpp", "-c -- a.cpp", "-Werror -c a.cpp", "--offload-host-only -c a.hip"},
		otherWork: []string{
			"-c a.hip", "-c -- a.hip", "-- a.hip", "-c a.cu", "-fopenmp --offload=gfx942 -c a.c", "-fopenmp a.o", "a.o", "-Werror a.c", "--offload-link a.o",
			"--hip-link -fgpu-rdc a.o", "--offload-new-driver a.o", "-fgpu-rdc -x hip a.cpp", "--offload-device-only -c a.hip",
			"--target=amdgcn-amd-amdhsa -c a.cl",
		},
	},
	{
		family:       release.GCC,
		compilers:    []string{"gcc-14", "g++-16", "x86_64-linux-gnu-gfortran-15"},
		wrappers:     []string{"mpicc", "cc"},
		hostCompiles: []string{"-c a.c", "-Werror -c a.cpp", "-E a.c"},
		otherWork: []string{
			"-fopenmp -c a.c", "-fopenmp a.c", "-fopenacc a.f90", "-fopenmp a.o", "a.o", "a.c", "-fopenmp -foffload=nvptx-none a.c",
			"-fopenmp -shared -foffload-options=-O3 a.o",
		},
	},
	{
		family:       release.NVCC,
		compilers:    []string{"nvcc", "/usr/local/cuda-12.4/bin/nvcc"},
		hostCompiles: []string{"-c a.c", "-c a.cpp"},
		otherWork:    []string{"-c a.cu", "-x cu -dc a.cpp", "a.cu b.cpp", "-dlink a.o", "a.o", "-arch=sm_75 -shared a.cu", "-ptx a.cu"},
	},
}

// A trial is a command, and a mark for each thing that offdrv's words in it ask for.
type trial struct {
	family       release.Family
	prefix, args []string
	files        files
	marks        []string
	spared       bool // it is a compile that is known to have no device side
}

func (c toolchain) randomTrial(r *rand.Rand) trial {
	pick := func(lists ...[]string) string { return generator{Rand: r}.pick(lists...) }
	launcher, compiler, work := pick(launchers), pick(c.compilers, c.named, c.wrappers), pick(c.hostCompiles, c.otherWork)
	if slices.Contains([]string{"perl", "my-launcher"}, launcher) || compiler == "./wrap.tool" && launcher != "" {
		compiler = pick(c.compilers, c.named) // nothing could tell two unknown words apart
	}
	t := trial{family: c.family, prefix: append(strings.Fields(launcher), compiler), files: files{}}
	t.spared = slices.Contains(c.hostCompiles, work) && (slices.Contains(c.compilers, compiler) || compiler == "cc")
	ids, patterns := []string{"gfx908", "gfx1030", "gfx90a"}, []string{"amd", "gfx9*", "gfx1030", "device", "host", "nvidia"}
	if c.family == release.NVCC || strings.Contains(work, "a.cu") || !strings.Contains(work, "hip") && r.IntN(3) == 0 {
		ids, patterns = []string{"sm_80", "sm_86", "sm_90"}, []string{"nvidia", "sm_8*", "device", "host", "amd"}
	}
	if c.family == release.GCC {
		ids = []string{pick(ids)} // it builds one arch for a vendor, which stands for all that were named
	}
	for i := range 1 + r.IntN(4) {
		pattern, mark := pick(patterns), pick([]string{"-DMARK%d", "-lmark%d"})
		if c.family == release.NVCC && r.IntN(8) > 0 { // it can confine few others
			mark = map[bool]string{true: "-fmark%d", false: "-Xptxas=-mark%d"}[pattern == "host"]
		}
		mark = fmt.Sprintf(mark, i)
		word := pick([]string{"-offload=" + pattern + "," + mark, "--Xoffload=" + pattern + " " + mark})
		if r.IntN(3) == 0 {
			mark = pick(ids)
			word = pick([]string{"--offload=", "--target-subarchs="}) + mark
		}
		t.marks, t.args = append(t.marks, mark), append(t.args, t.hide(r, word, i))
	}
	t.args = append(t.args, strings.Fields(work)...)
	return t
}

// hide returns a word, or one that names a file with it.
func (t trial) hide(r *rand.Rand, word string, i int) string {
	name := fmt.Sprint("file", i)
	rule, isRule := strings.CutPrefix(word, "--Xoffload=")
	switch r.IntN(8) {
	case 0:
		if t.family == release.NVCC {
			t.files[name] = `-g "` + word + `"`
			return "--options-file=" + name
		}
		t.files[name] = "-g " + diag.Shell(word)
		return "@" + name
	case 1:
		if t.family == release.Clang {
			t.files[name] = diag.Shell(word) + " $-lm"
			return "--config=./" + name
		}
	case 2:
		if isRule {
			t.files[name] = rule
			return "--offload-options=" + name
		}
	}
	return word
}

func TestNothingIsLost(t *testing.T) {
	for _, c := range toolchains {
		t.Run(c.family.String(), c.testNothingIsLost)
	}
}

func (c toolchain) testNothingIsLost(t *testing.T) {
	r := rand.New(rand.NewPCG(16, 1))
	const trials = 2000
	ran := 0
	for range trials {
		trial := c.randomTrial(r)
		words := slices.Concat(trial.prefix, trial.args)
		result, err := lower.ToRun(nil, words, options.Settings{Files: trial.files, Dir: "/src"}, machine{})
		if err != nil || result.Refused {
			continue // nothing is built, and the user is told
		}
		ran++
		if fault := trial.fault(result); fault != "" {
			t.Errorf("%s\nwith the files %q runs\n%s\n%s", diag.Shell(words...), trial.files, diag.Shell(result.Args...), fault)
		}
	}
	if ran < trials*2/3 {
		t.Errorf("only %d of %d commands were lowered", ran, trials)
	}
}

func (t trial) fault(result *lower.Result) string {
	if !slices.Equal(result.Args[:min(len(t.prefix), len(result.Args))], t.prefix) {
		return "which is another program"
	}
	args := result.Args[len(t.prefix):]
	if i := slices.Index(args, "--"); i >= 0 && i != len(args)-2 {
		return "where options follow a --"
	}
	cached := slices.ContainsFunc(t.prefix, func(word string) bool { return word == "ccache" || word == "links/clang++" })
	for i, word := range args {
		switch {
		case isOwn(word) || strings.HasPrefix(word, "--options-file="):
			return "which has offdrv's " + word
		case strings.HasPrefix(word, "-Xarch_") && cached != (i > 0 && args[i-1] == "--ccache-skip"):
			return "where the guard of " + word + " is wrong"
		}
	}
	said := fmt.Sprint(args, result.Diagnostics)
	for _, mark := range t.marks {
		if !t.spared && !strings.Contains(said, mark) {
			return "without a word of " + mark
		}
	}
	return ""
}

func TestWrappersKeepTheirOptions(t *testing.T) {
	for line, want := range map[string]string{
		"sccache hipcc --offload=gfx906 -c k.cpp":                                        "sccache hipcc --offload-arch=gfx906 -c k.cpp",
		"env A=1 time hipcc.bin --offload=mi250x -c k.cpp":                               "env A=1 time hipcc.bin --offload-arch=gfx90a -c k.cpp",
		"hipcc --offload=gfx906 -offload=device,-O1 -c k.cpp":                            "hipcc --offload-arch=gfx906 -Xarch_device --optimize=1 -c k.cpp",
		"hipcc --emulate=22 --offload=gfx906 -offload=device,-O1 -c k.cpp":               "hipcc -O3 --offload-arch=gfx906 -Xarch_device -O1 -c k.cpp",
		"mpicxx --offload=gfx906,gfx90a -offload=gfx906,-DA -c k.cpp":                    "mpicxx --offload-arch=gfx906 --offload-arch=gfx90a -Xarch_gfx906 -DA -c k.cpp",
		"mpicxx -Werror --offload=a100 -c k.cpp":                                         "mpicxx -Werror --start-no-unused-arguments --offload-arch=sm_80 --end-no-unused-arguments -c k.cpp",
		"ccache nvcc -Xptxas -Werror -offload=device,-Xptxas,-Werror,-Xptxas,-v -c k.cu": "ccache nvcc --ccache-skip -Xptxas --ccache-skip -Werror --ccache-skip -Xptxas --ccache-skip -Werror -Xptxas -v -c k.cu",
		"ccache nvcc -offload=host,-Werror,-Wall -c k.cu":                                "ccache nvcc --ccache-skip -Xcompiler --ccache-skip -Werror -Xcompiler -Wall -c k.cu",
		"ccache gcc-14 -fopenmp -DA -foffload=nvptx-none -offload=nvidia,-lm a.c":        "ccache gcc-14 -fopenmp -DA -foffload=nvptx-none -foffload-options=nvptx-none=-lm a.c",
		"silent --offload=gfx906 -c k.cpp":                                               "silent --offload-arch=gfx906 -c k.cpp",
		"cc --offload=gfx906 -c a.c":                                                     "cc -c a.c",
		"clang-scan-deps -format=p1689 -- clang++ --offload=gfx906 -c k.hip":             "clang-scan-deps -format=p1689 -- clang++ --offload-arch=gfx906 -c k.hip",
	} {
		result, err := lower.ToRun(nil, strings.Fields(line), options.Settings{}, machine{})
		if err != nil {
			t.Errorf("%s: %v", line, err)
		} else if got := strings.Join(result.Args, " "); got != want || len(result.Diagnostics) > 0 {
			t.Errorf("%s runs %s, want %s\n%v", line, got, want, result.Diagnostics)
		}
	}
}

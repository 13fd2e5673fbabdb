package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/offdrv/offdrv/options/cmdline"
)

// These tests use real programs. They skip where one is missing, unless this is set.
const requireTools = "OFFDRV_TEST_REQUIRE_TOOLS"

const realScripts = scripts + "/real/"

// llvmFolder is Debian's. The scripts named images_ also pass with another release.
var llvmFolder = cmp.Or(os.Getenv("OFFDRV_TEST_LLVM"), "/usr/lib/llvm-22/bin")

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv(requireTools) != "" {
			t.Fatalf("%s is set, but %v", requireTools, err)
		} else if err != nil {
			t.Skipf("%s is not installed; .ci/run installs it", program)
		}
	}
}

func needCMakeWithModules(t *testing.T) {
	t.Helper()
	var major, minor int
	version, _ := exec.Command("cmake", "--version").Output()
	fmt.Sscanf(string(version), "cmake version %d.%d", &major, &minor)
	if 100*major+minor < 328 {
		need(t, "cmake 3.28 or later")
	}
}

func llvm(names ...string) []string {
	for i := range names {
		names[i] = filepath.Join(llvmFolder, names[i])
	}
	return names
}

func TestRealPrograms(t *testing.T) {
	hip := llvm("clang++", "clang-offload-bundler", "lld", "llvm-objdump")
	for name, programs := range map[string][]string{
		"hip":               hip,
		"cmake":             slices.Concat(hip, []string{"cmake", "ninja"}),
		"ccache":            slices.Concat(hip, []string{"cmake", "ninja", "ccache"}),
		"cmake_rdc":         slices.Concat(hip, []string{"cmake", "ninja"}),
		"cmake_modules":     slices.Concat(hip, llvm("clang-scan-deps", "clang-linker-wrapper", "llvm-offload-binary", "llvm-objcopy"), []string{"cmake", "ninja", "ccache"}),
		"openmp":            llvm("clang", "llvm-offload-binary", "llvm-objcopy", "llvm-dis"),
		"flang":             llvm("flang", "llvm-offload-binary"),
		"cmake_fortran":     append(llvm("flang", "clang++"), "cmake", "ninja"),
		"nvcc":              {"nvcc", "cuobjdump", "g++", "cmake", "ninja"},
		"nvcc_host_library": {"nvcc", "g++", "ar"},
		"clangd":            append(llvm("clang++", "clang-tidy", "clangd"), "nvcc", "g++", "cmake", "make"),
		"translate":         append(llvm("clang++", "clang-linker-wrapper"), "nvcc", "g++", "cuobjdump"),
		"gcc":               {"gcc-12", "x86_64-linux-gnu-accel-nvptx-none-gcc-12"},
		"images_hip":        slices.Concat(hip, llvm("clang-linker-wrapper", "llvm-offload-binary")),
		"images_openmp":     append(llvm("clang", "lld", "clang-linker-wrapper", "clang-nvlink-wrapper", "llvm-objdump"), "ptxas", "nvlink"),
		"images_cuda":       append(llvm("clang++"), "ptxas", "fatbinary", "cuobjdump"),
		"images_shipped":    {"nvcc", "g++", "nvprune", "ldd", "gcc-12", "x86_64-linux-gnu-accel-nvptx-none-gcc-12"},
		"images_nvcc":       {"nvcc", "g++", "cuobjdump"},
		"completion_bash":   {"bash"},
		"completion_zsh":    {"zsh"},
		"completion_fish":   {"fish"},
	} {
		t.Run(name, func(t *testing.T) {
			if need(t, programs...); name == "cmake_modules" || name == "cmake_fortran" {
				needCMakeWithModules(t)
			}
			testscript.Run(t, testscript.Params{
				Files: []string{realScripts + name + ".txtar"}, RequireExplicitExec: true,
				Cmds: map[string]func(*testscript.TestScript, bool, []string){"image": image, "sameimages": sameImages, "promised": promised, "vendor": vendor, "pruned": pruned},
				Setup: func(env *testscript.Env) error {
					env.Setenv("PATH", llvmFolder+string(os.PathListSeparator)+env.Getenv("PATH"))
					env.Setenv("HOME", env.WorkDir)
					return nil
				},
			})
		})
	}
}

// image disassembles one GPU's code in an object or program: "image k.o gfx906".
func image(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: image OBJECT ID")
	}
	ts.Check(ts.Exec("llvm-objdump", "--offloading", args[0]))
	files, _ := filepath.Glob(ts.MkAbs(args[0]) + ".*" + args[1])
	if len(files) != 1 {
		ts.Fatalf("%s has %d images for %s", args[0], len(files), args[1])
	}
	ts.Check(ts.Exec("llvm-objdump", "--disassemble", "--syms", files[0]))
}

// Each line of unified.txt is a request in offdrv's spellings, then "==>" and its plain equal.
func TestLoweredLinesPlanAlikeInClang(t *testing.T) {
	need(t, llvm("clang")...)
	text, err := os.ReadFile(realScripts + "unified.txt")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, name := range []string{"a.c", "a.cpp", "a.cu", "a.hip"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for line := range strings.Lines(string(text)) {
		unified, plain, ok := strings.Cut(line, " ==> ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		want := clangJobs(t, dir, plain)
		lowered, err := exec.Command("offdrv", append([]string{"lower", "--emulate=22"}, split(t, unified)...)...).Output()
		if (err != nil) != (want == nil) {
			t.Errorf("%s: lowering ends with %v, but Clang lists %d jobs for its equal", unified, err, len(want))
		} else if got := clangJobs(t, dir, string(lowered)); !slices.Equal(got, want) {
			t.Errorf("%s lowers to %s for which Clang runs\n%s\ninstead of\n%s", unified, lowered, got, want)
		}
	}
}

func split(t *testing.T, line string) []string {
	words, err := cmdline.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	return words
}

// varying matches the random part of a temporary file's name.
var varying = regexp.MustCompile(`-[0-9a-f]{6}\b`)

// clangJobs returns the jobs that the real Clang lists, or none if it refuses the line.
func clangJobs(t *testing.T, dir, line string) []string {
	cmd := exec.Command(llvm("clang")[0], append([]string{"-###", "-nogpuinc", "-nogpulib", "-fuse-cuid=none"}, split(t, line)...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+dir)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return nil
	}
	lines := strings.Split(varying.ReplaceAllString(string(output), ""), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, ` "`) })
}

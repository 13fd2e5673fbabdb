package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

var (
	translateSeed  = flag.Uint64("translate-seed", 1, "the seed of the nvcc lines that are translated")
	translateLines = flag.Int("translate-lines", 4, "how many of those lines the real compilers build")
)

// translated returns the translation of a command for Clang 22.
func translated(t *testing.T, words []string) *report.Lowered {
	t.Helper()
	s, err := driver.Open(words, driver.Config{As: "command", Getenv: os.Getenv})
	if err != nil {
		t.Fatal(err)
	}
	lowered, err := driver.Lower(s, "clang-22")
	if err != nil {
		t.Fatal(err)
	}
	return lowered
}

func runIn(dir string, words ...string) (string, error) {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func folderWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const arithmeticKernels = `
extern "C" __global__ void divide(float *p) { p[0] = p[1] / p[2]; }
extern "C" __global__ void invert(float *p) { p[0] = 1.0f / p[1]; }
extern "C" __global__ void root(float *p) { p[0] = sqrtf(p[1]); }
extern "C" __global__ void fuse(float *p) { float product = p[1] * p[2]; p[0] = product + p[3]; }
extern "C" __global__ void add(float *p) { p[0] = p[1] + p[2]; }
extern "C" __global__ void is_nan(float *p) { p[0] = p[1] != p[1]; }
extern "C" __global__ void doubles(double *p) { p[0] = sqrt(p[1]) / p[2] * p[3] + p[4]; }
`

// The real compilers write the same instructions for a command and its translation.
func TestTranslatedArithmetic(t *testing.T) {
	need(t, "nvcc", "g++", "clang++-22")
	instruction := regexp.MustCompile(`\.entry \w+|\b(div|rcp|r?sqrt|fma|mul|add|setp)\.[\w.]*f(32|64)`)
	for _, flags := range []string{
		"", "--fmad=false", "--ftz=true", "--prec-div=false", "--prec-sqrt=false", "--use_fast_math",
		"--prec-div=true --prec-sqrt=true --use_fast_math --ftz=false", "-O0 -Xcompiler -ffast-math",
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			dir := folderWith(t, map[string]string{"k.cu": arithmeticKernels})
			instructions := func(command []string) []string {
				if output, err := runIn(dir, command...); err != nil {
					t.Fatalf("%s: %v\n%s", command, err, output)
				}
				ptx, _ := os.ReadFile(filepath.Join(dir, "k.ptx"))
				os.Remove(filepath.Join(dir, "k.ptx"))
				return instruction.FindAllString(string(ptx), -1)
			}
			nvcc := strings.Fields("nvcc -arch=sm_80 -ptx k.cu " + flags)
			want, got := instructions(nvcc), instructions(translated(t, nvcc).Args)
			if len(want) < 14 || !slices.Equal(got, want) {
				t.Errorf("Clang writes\n%s\nand nvcc\n%s", got, want)
			}
		})
	}
}

var (
	randomArchs = []string{
		"-arch=sm_80", "-arch=sm_90a", "-arch=compute_86", "-gencode arch=compute_75,code=sm_75", "-gencode=arch=compute_89,code=[sm_89,compute_89]",
		"-gencode arch=compute_80,code=sm_86 -gencode arch=compute_120,code=compute_120", "-gencode arch=compute_100f,code=sm_100f", "",
	}
	randomWork = []string{
		"-c a.cu", "-c a.cu", "-c a.cu -o out.o", "-dc a.cu", "-x cu -c a.cpp", "-c a.cu b.c", "-c b.cpp", "a.cu b.cpp -o out.o", "-ptx a.cu", "-cubin a.cu", "-M a.cu", "-E a.cu",
	}
	randomOptions = strings.Split("-O0|-O2|-g|-G|-lineinfo|-DA,B=2|-UA|-I. -isystem=.|-include b.h|-std=c++20|-std=c++17|-rdc=true|--use_fast_math|--fmad=false|--ftz=true|"+
		"--prec-div=false|--prec-sqrt=false|-maxrregcount=64|--extended-lambda|--expt-relaxed-constexpr|-Xcompiler -fPIC,-Wall|-Xcompiler=-O1,-DC|"+
		"-Xcompiler -Wno-class-memaccess,-Werror|-Xcompiler -fno-gnu-unique,-fconserve-stack|-Xptxas -v|-Xfatbin -compress-all|-compress-mode=size|--no-compress|-res-usage|"+
		"-Xcudafe --diag_suppress=186|-forward-unknown-to-host-compiler -march=x86-64-v3 -pthread|--default-stream per-thread|-MD -MT x -MF x.d|"+
		"-Werror all-warnings|--keep|--restrict|-t2|-w|-lm|-cudart shared|-ccbin g++|-noeh", "|")
)

func randomNVCCCommand(r *rand.Rand) []string {
	parts := []string{"nvcc", randomArchs[r.IntN(len(randomArchs))], randomWork[r.IntN(len(randomWork))]}
	for range r.IntN(6) {
		parts = append(parts, randomOptions[r.IntN(len(randomOptions))])
	}
	return strings.Fields(strings.Join(parts, " "))
}

func warnsOfLoss(l *report.Lowered) bool {
	return slices.ContainsFunc(l.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.Dropped })
}

// By offdrv's own plans, a translation with no warning means the same for the program.
func TestTranslationsPlanAlike(t *testing.T) {
	t.Setenv("PATH", "")
	r, compared := rand.New(rand.NewPCG(*translateSeed, 0)), 0
	const lines = 400
	for range lines {
		nvcc := append(randomNVCCCommand(r), "--emulate=nvcc-12.9")
		lowered := translated(t, nvcc)
		if lowered.Status != report.Yes || warnsOfLoss(lowered) || slices.Contains(nvcc, "-M") {
			continue
		}
		a, b, err := driver.OpenSides(diag.Shell(nvcc...), lowered.Text, nil, driver.Config{})
		if err != nil {
			t.Fatal(err)
		}
		d, err := driver.Diff(a, b)
		if err != nil {
			t.Errorf("%s: %v", lowered.Text, err)
		} else if compared++; len(d.Plans.Program) > 0 {
			t.Errorf("%s\nis translated as\n%s\nwith no warning of %v", nvcc, lowered.Text, d.Plans.Program)
		}
	}
	if compared < lines/4 {
		t.Errorf("only %d of %d lines were compared", compared, lines)
	}
}

// The real Clang builds the translation of what the real nvcc builds, with the same images unless a warning says otherwise.
func TestTranslationsBuild(t *testing.T) {
	need(t, "nvcc", "g++", "cuobjdump", "clang++-22")
	const kernel = "__global__ void k(float *p) { p[0] = sqrtf(p[1]) / p[2]; }\nint main() {}\n"
	sources := map[string]string{"a.cu": kernel, "a.cpp": kernel, "b.cpp": "int b;\n", "b.c": "int b;\n", "b.h": ""}
	image := regexp.MustCompile(`sm_\w+\.(cubin|ptx)`)
	build := func(command []string) (images []string, err error) {
		dir := folderWith(t, sources)
		if output, err := runIn(dir, command...); err != nil {
			return nil, fmt.Errorf("%v\n%s", err, output)
		}
		for _, name := range []string{"a.o", "out.o"} {
			listing, _ := runIn(dir, "cuobjdump", "-lelf", "-lptx", name)
			images = append(images, image.FindAllString(listing, -1)...)
		}
		return slices.Compact(slices.Sorted(slices.Values(images))), nil
	}
	r := rand.New(rand.NewPCG(*translateSeed, 1))
	var accepted, built, silent int
	for accepted < *translateLines {
		nvcc := randomNVCCCommand(r)
		want, err := build(nvcc)
		if err != nil {
			if _, err := build([]string{"nvcc", "-E", "a.cu"}); err != nil {
				t.Fatal(err)
			}
			continue
		}
		accepted++
		lowered := translated(t, nvcc)
		if lowered.Status != report.Yes {
			t.Errorf("%s is not translated: %v", nvcc, lowered.Diagnostics)
			continue
		}
		got, err := build(lowered.Args)
		if err != nil {
			t.Errorf("%s\nis translated as\n%s\nwhich fails: %v", nvcc, lowered.Text, err)
			continue
		}
		if built++; !slices.Equal(got, want) && !warnsOfLoss(lowered) {
			silent++
			t.Errorf("%s builds %s, and with no warning\n%s\nbuilds %s", nvcc, want, lowered.Text, got)
		}
	}
	t.Logf("nvcc built %d lines; Clang built %d of their translations; %d of those have other images with no warning", accepted, built, silent)
}

package driver_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

var (
	fixSeed  = flag.Uint64("seed", 1, "the seed of the random lines")
	fixLines = flag.Int("lines", 4000, "how many lines to try")
)

// mistakes are, for each compiler, the starts of commands and the words that go wrong in them.
var mistakes = [...]struct{ commands, words string }{
	{
		`clang++ -c a.hip | clang++-22 -c a.cu | clang++-19 -c a.cu | clang++-20 -c a.hip | clang -fopenmp a.c | clang++ -c a.cpp | hipcc -c a.cpp | clang++-21 -c a.hip`,
		`--offload-arch=gfx906 | --offload-arch=gfx90a:xnack+ | --offload-arch=sm_80 | --offload-arch=gfx906,gfx1100 | --offload-arch=gfx11-generic |
		--offload-arch=gfx924 | --offload-arch=GFX90A | --offload-arch=80 | --offload-arch=compute_80 | --offload-arch gfx908 | --offload-arc=gfx908 |
		--offload-arch=mi300x | --offload-arch=gfx90a+xnack | --no-offload-arch=gfx803 | -fcf-protection | -Xarch_device -fcf-protection | -mcode-object-version=5 |
		-Xarch_gfx906 -O3 | -O1 | -Xarch_gfx1030 -DX | -Xarch_device -O2 | -Xarch_device -mllvm | -fno-openmp | -fsycl-targets=spirv64 | -fopenmp-targets=amdgcn-amd-amdhsa |
		-arch=sm_80 | -gencode arch=compute_90,code=sm_90 | -gencode=arch=compute_75,code=[sm_75,compute_75] | --use_fast_math | -rdc=true | -Xcompiler -fPIC |
		--expt-relaxed-constexpr | -lineinfo | -Xptxas -v | --fmad=false | -fgpu-rdcc | -mcpu=power9 | -fsanitize=address | --no-cuda-include-ptx=sm_80`,
	},
	{
		`nvcc -c a.cu | --emulate=nvcc-12.4 nvcc -c a.cu | nvcc a.cu | nvcc -c a.cpp`,
		`-arch=sm_80 | -arch=sm_90 | -gencode arch=compute_80,code=sm_80 | -gencode arch=sm_80,code=sm_80 | -gencode arch=compute_86 | -gencode code=sm_86 |
		-gencode arch=compute_90,code=sm_80 | -code=sm_80 | -arch=80 | -arch=8.6 | -arch=sm80 | -arch=sm_70 | -arch=lto_80 | -fPIC | -Wall | -Wl,-s | /EHsc | -DA,B | -DF=f(1,2) |
		--offload-arch=sm_80 | --cuda-gpu-arch=sm_86 | -fgpu-rdc | -ffast-math | --use-fast-math | -std=gnu++17 | -ccbin g++-15 | -pthread | -rdc=true`,
	},
	{
		`gcc-14 -fopenmp a.c | gcc-16 -fopenmp a.c | gcc-12 -fopenacc a.c | gcc-15 a.c`,
		`-foffload=nvptx-none | -foffload=amdgcn-amdhsa | -foffload=nvptx | -foffload=gfx90a | -foffload=sm_80 | --offload-arch=gfx90a | -fopenmp-targets=nvptx64 |
		-foffload-options=-march=gfx90a | -foffload-options=nvptx-none=-march=sm_90 | -foffload-options=amdgcn-amdhsa=-march=gfx90a:xnack+ | -march=gfx908 |
		-misa=sm_80 | -fcf-protection | -foffload-options=-latomic | -foffload-options=nvptx-none=-march=sm_80 | -fopenmp=libomp | -mp | -offload=nvptx-none |
		--offload-arch=gfx942 | -foffload=sm_90`,
	},
}

func choose(r *rand.Rand, list string) []string {
	choices := strings.Split(list, "|")
	return strings.Fields(choices[r.IntN(len(choices))])
}

// Applying an offered fix removes that diagnostic, and loses no image that the command asked for.
func TestFixesFix(t *testing.T) {
	r, tried := rand.New(rand.NewPCG(*fixSeed, 0)), 0
	for range *fixLines {
		pool := mistakes[r.IntN(len(mistakes))]
		words := choose(r, pool.commands)
		for range 1 + r.IntN(3) {
			// A repeated mistake would need its fix twice.
			if more := choose(r, pool.words); !slices.Contains(words, more[len(more)-1]) {
				words = append(words, more...)
			}
		}
		before := planOf(t, words)
		for _, d := range before.Diagnostics {
			for _, fix := range d.Fixes {
				tried++
				checkFix(t, words, before, d, fix)
			}
		}
	}
	if t.Logf("%d fixes were tried", tried); tried < *fixLines/20 {
		t.Error("too few diagnostics offer a fix")
	}
}

func planOf(t *testing.T, words []string) *driver.Result {
	result, err := driver.Plan(words, options.Settings{})
	if err != nil {
		t.Fatalf("%s: %v", words, err)
	}
	return result
}

func checkFix(t *testing.T, words []string, before *driver.Result, d diag.Diagnostic, fix diag.Fix) {
	fixed, ok := fix.Apply(words)
	if !ok {
		t.Errorf("%s: the fix for %q removes %q, which is not there", words, d.Message, fix.Remove)
		return
	}
	after := planOf(t, fixed)
	if slices.ContainsFunc(after.Diagnostics, func(other diag.Diagnostic) bool { return other.Message == d.Message && slices.Equal(other.Arg, d.Arg) }) {
		t.Errorf("%s: after the fix, %s still has %q", words, fixed, d.Message)
	}
	// A fix may bring another mistake to light, but must not be one itself.
	if refusal := diag.FirstError(after.Diagnostics); refusal != nil && len(refusal.Arg) > 0 && slices.Contains(fix.Add, refusal.Arg[0]) && !slices.Contains(words, refusal.Arg[0]) {
		t.Errorf("%s: the fix for %q gives %s, which is refused: %s", words, d.Message, fixed, after.Diagnostics[0].Message)
	}
	if after.Refused() {
		return // for another of its mistakes
	}
	for _, name := range askedImages(before, fix) {
		if !slices.ContainsFunc(after.Images, func(i planner.Image) bool { return i.String() == name }) {
			t.Errorf("%s: the fix for %q gives %s, which lacks %s", words, d.Message, fixed, name)
		}
	}
}

// askedImages returns the images of the targets that a command names. If the fix
// replaces nvcc's flags for archs in a command of Clang's, they are those that nvcc would build.
func askedImages(r *driver.Result, fix diag.Fix) (names []string) {
	if r.Release.Family == release.Clang && r.Host.Model == options.CUDA && len(fix.Remove) > 0 && spell.HasPrefix(fix.Remove[0], "-arch=", "-gencode") {
		meant, _ := driver.Plan(slices.Concat([]string{"nvcc", "-c", "a.cu"}, fix.Remove), options.Settings{})
		return spell.Names(meant.Images)
	}
	for _, image := range r.Images {
		if slices.ContainsFunc(r.Choices, func(c options.Choice) bool {
			return c.Arg != nil && !c.Filled && slices.Contains(c.Targets, image.Target) && image.Target.ID.Processor != nil
		}) {
			names = append(names, image.String())
		}
	}
	return names
}

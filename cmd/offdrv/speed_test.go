//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkBesideClang times whole processes: offdrv, the Clang that
// OFFDRV_BENCH_CLANG names, and an empty Go program. docs/speed.md has the results.
func BenchmarkBesideClang(b *testing.B) {
	clang := os.Getenv("OFFDRV_BENCH_CLANG")
	if clang == "" {
		b.Skip("set OFFDRV_BENCH_CLANG to a Clang 23 driver")
	}
	dir := b.TempDir()
	offdrv, empty := buildBoth(b, dir)
	// Clang gets by without ROCm only if it is told not to look.
	clangLine := func(args []string) []string { return slices.Concat([]string{clang, "-nogpulib", "-nogpuinc"}, args) }
	offdrvLine := func(args []string) []string { return append([]string{offdrv}, args...) }

	b.Run("one", func(b *testing.B) {
		args := append([]string{"-###", "--offload-arch=gfx906"}, touchInputs(b, dir, 1)...)
		timeOnePlan(b, dir, offdrvLine(args), clangLine(args), empty)
	})
	b.Run("many", func(b *testing.B) {
		args := append([]string{"-###", "-c", "--offload-arch=gfx803,gfx900,gfx906,gfx908,gfx90a,gfx942,gfx950,gfx1010," +
			"gfx1030,gfx1031,gfx1100,gfx1101,gfx1102,gfx1151,gfx1200,gfx1201"}, touchInputs(b, dir, 5000)...)
		t := measure(b, dir, 9, offdrvLine(args[:3+500]), offdrvLine(args))
		reportTimes(b, t[0], measure(b, dir, 3, clangLine(args[:3+500]))[0])
		b.ReportMetric(t[1].ms/t[0].ms, "x-for-5000")
		b.ReportMetric(t[1].megabytes, "MB-for-5000")
	})
	// Entries that differ only in files and macros share a plan. Those with a rule of their own do not.
	for name, extra := range map[string]string{"check": "-Xarch_gfx90a -DCDNA2", "check-unshared": "-Xarch_gfx90a -DPART=#"} {
		b.Run(name, func(b *testing.B) {
			writeFile(b, dir, "k0.hip", "")
			command := func(i int) []string { return buildCommand(i, extra) }
			timeCheck(b, dir, offdrv, command, clangLine(append(command(0)[1:], "-###")))
		})
	}
}

// BenchmarkBesideNVCC does the like for the nvcc that OFFDRV_BENCH_NVCC names, which needs a gcc on the PATH.
func BenchmarkBesideNVCC(b *testing.B) {
	nvcc := os.Getenv("OFFDRV_BENCH_NVCC")
	if nvcc == "" {
		b.Skip("set OFFDRV_BENCH_NVCC to an nvcc 13.3")
	}
	dir := b.TempDir()
	offdrv, empty := buildBoth(b, dir)
	b.Run("one", func(b *testing.B) {
		timeOnePlan(b, dir, []string{offdrv, "-###", "nvcc", "-arch=sm_80", "k.cu"}, []string{nvcc, "--dryrun", "-arch=sm_80", "k.cu"}, empty)
	})
	b.Run("check", func(b *testing.B) {
		timeCheck(b, dir, offdrv, nvccCommand, append([]string{nvcc, "--dryrun"}, nvccCommand(0)[1:]...))
	})
}

func timeOnePlan(b *testing.B, dir string, offdrv, compiler []string, empty string) {
	t := measure(b, dir, 201, offdrv, compiler, []string{empty})
	reportTimes(b, t[0], t[1])
	b.ReportMetric(t[2].ms, "empty-ms")
	b.ReportMetric(t[0].ms/t[2].ms, "x-empty")
}

// timeCheck holds the check of a whole build against the compiler's dry run of each command.
func timeCheck(b *testing.B, dir, offdrv string, command func(int) []string, dryRun []string) {
	const commands = 50_000
	writeDatabase(b, dir, commands, command)
	one := measure(b, dir, 21, dryRun)[0]
	one.ms *= commands
	reportTimes(b, measure(b, dir, 3, []string{offdrv, "check"})[0], one)
}

type timing struct{ ms, megabytes float64 }

func reportTimes(b *testing.B, offdrv, compiler timing) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(offdrv.ms, "offdrv-ms")
	b.ReportMetric(offdrv.megabytes, "offdrv-MB")
	b.ReportMetric(compiler.ms, "compiler-ms")
	b.ReportMetric(compiler.ms/offdrv.ms, "x-faster")
}

// measure runs the commands in turn, once to warm up and then for some rounds.
// It returns the median time and the peak memory of each.
func measure(b *testing.B, dir string, rounds int, commands ...[]string) []timing {
	times, results := make([][]float64, len(commands)), make([]timing, len(commands))
	for range 1 + rounds {
		for i, argv := range commands {
			cmd := exec.Command(argv[0], argv[1:]...)
			cmd.Dir = dir
			start := time.Now()
			if err := cmd.Run(); err != nil {
				b.Fatalf("%s: %v", argv[0], err)
			}
			times[i] = append(times[i], time.Since(start).Seconds()*1e3)
			results[i].megabytes = max(results[i].megabytes, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6)
		}
	}
	for i := range results {
		results[i].ms = slices.Sorted(slices.Values(times[i][1:]))[rounds/2]
	}
	return results
}

// buildBoth returns offdrv, and a program that does nothing.
func buildBoth(b *testing.B, dir string) (offdrv, empty string) {
	writeFile(b, dir, "empty.go", "package main\n\nfunc main() {}\n")
	return build(b, dir, "offdrv", "."), build(b, dir, "empty", filepath.Join(dir, "empty.go"))
}

func build(b *testing.B, dir, name, source string) string {
	cmd := exec.Command("go", "build", "-o", filepath.Join(dir, name), source)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(dir, name)
}

func writeFile(b *testing.B, dir, name, text string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		b.Fatal(err)
	}
}

func touchInputs(b *testing.B, dir string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("k%d.hip", i))
		writeFile(b, dir, names[i], "")
	}
	return names
}

// buildCommand returns 40 words with three archs. A # in extra becomes i.
func buildCommand(i int, extra string) []string {
	return strings.Fields(fmt.Sprintf("clang++ -DSOLVER_EXPORTS -DUSE_ROCM=1 -DUNIT=%d -DNDEBUG -Iinclude -Isrc -Ibuild/gen -isystem deps/include "+
		"-O3 -g -std=gnu++17 --offload-arch=gfx90a --offload-arch=gfx942 --offload-arch=gfx1100 -fPIC -fvisibility=hidden -ffast-math "+
		"-munsafe-fp-atomics -fno-gpu-rdc -Wall -Wextra -Wno-unused-result %s -mllvm -amdgpu-early-inline-all=true -pthread "+
		"-MD -MT k%[1]d.o -MF k%[1]d.o.d -o k%[1]d.o -x hip -c k%[1]d.hip", i, strings.ReplaceAll(extra, "#", fmt.Sprint(i))))
}

// nvccCommand is the like of buildCommand.
func nvccCommand(i int) []string {
	return strings.Fields(fmt.Sprintf("nvcc -forward-unknown-to-host-compiler -DSOLVER_EXPORTS -DUSE_CUDA=1 -DUNIT=%d -DNDEBUG -Iinclude -Isrc -Ibuild/gen "+
		"-isystem deps/include -O3 -g -std=c++17 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_86,code=sm_86 "+
		"-gencode arch=compute_90,code=[sm_90,compute_90] -Xcompiler=-fPIC -fvisibility=hidden --use_fast_math --extended-lambda -lineinfo "+
		"-Wall -Wextra -Xptxas -v -MD -MT k%[1]d.o -MF k%[1]d.o.d -o k%[1]d.o -x cu -c k%[1]d.cu", i))
}

func writeDatabase(b *testing.B, dir string, commands int, command func(int) []string) {
	file, err := os.Create(filepath.Join(dir, "compile_commands.json"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	// Entry by entry, since Linux counts this process's memory towards its children's peak.
	for i := range commands {
		words := command(i)
		entry, _ := json.Marshal(map[string]string{"directory": dir, "file": words[len(words)-1], "command": strings.Join(words, " ")})
		fmt.Fprintf(file, "%c%s\n", "[,"[min(i, 1)], entry)
	}
	fmt.Fprintln(file, "]")
}

// BenchmarkImagesBesideVendorsTools times "offdrv images" and llvm-objdump or
// cuobjdump on each of OFFDRV_TEST_LIBRARIES. docs/images.md has the results.
func BenchmarkImagesBesideVendorsTools(b *testing.B) {
	files := vendorsLibraries(b)
	offdrv := build(b, b.TempDir(), "offdrv", ".")
	for _, file := range files {
		b.Run(filepath.Base(file), func(b *testing.B) {
			tool, err := vendorsTool(file)
			if err != nil {
				b.Fatal(err)
			}
			t := measure(b, filepath.Dir(file), 5, []string{offdrv, "images", file}, tool)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(t[0].ms, "offdrv-ms")
			b.ReportMetric(t[0].megabytes, "offdrv-MB")
			b.ReportMetric(t[1].ms, "tool-ms")
			b.ReportMetric(t[1].ms/t[0].ms, "x-faster")
		})
	}
}

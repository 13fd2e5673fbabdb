//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A longLine is a kind of long command line: a start, and words that are repeated.
// Each # in those becomes the number of the repeat.
type longLine struct{ name, start, repeated string }

const (
	clangStart = "clang++ --offload-arch=gfx906,gfx90a "
	nvccStart  = "nvcc -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90 "
	gccStart   = "gcc -fopenmp -foffload=nvptx-none,amdgcn-amdhsa "
)

var longLines = []longLine{
	{"languages", clangStart + "-c", "-x hip k#.cpp"},
	{"libraries", clangStart, "k#.hip -lk#"},
	{"xarch", clangStart + "-c a.hip", "-Xarch_gfx906 -DK#"},
	{"xarch-levels", clangStart + "-c a.hip", "-Xarch_gfx906 -O2 -Xarch_gfx90a -Id# -Xarch_host -DK=#"},
	{"inputs", clangStart + "-c", "k#.hip"},
	{"same-input", clangStart + "-c", "d#/k.hip"},
	{"kept-files", clangStart + "-save-temps", "k#.hip"},
	{"rdc", clangStart + "-fgpu-rdc", "k#.hip k#.o"},
	{"legacy-rdc", clangStart + "--emulate=19 -fgpu-rdc", "k#.hip k#.o libk#.a"},
	{"cuda", "clang++ --offload-arch=sm_80,sm_90", "k#.cu -Ld# -Wl,-rpath,d#"},
	{"openmp", "clang -fopenmp --offload-arch=gfx906,sm_80", "k#.c -Xoffload-linker -lk#"},
	{"per-input-flags", clangStart, "k#.hip -O2 -g -fgpu-rdc"},
	{"cuda-flags", "clang++ --offload-arch=sm_80,sm_90 -c", "-x cuda k#.cpp -O2 -g"},
	{"legacy-flags", clangStart + "--emulate=19 -save-temps", "-x hip k#.cpp -O2 -g -lk#"},
	{"assembler", "clang -fno-integrated-as", "-x c k#.c -g -lk#"},
	{"checks", clangStart + "-fsyntax-only", "-x hip k#.cpp"},
	{"unused-inputs", clangStart + "-c a.hip", "k#.o -lk#"},
	{"macros", clangStart + "-c a.hip", "-DK# -UK# -Id# -include k#.h -Wk# -mllvm -k#"},
	{"overrides", clangStart + "-c a.hip", "-O2 -g -ffast-math -O3 -g0 -fno-fast-math -fsanitize=undefined -mavx2 -fno-inline"},
	{"overridden-rules", clangStart + "-c a.hip", "-Xarch_device -O2 -Xarch_host -DK=# -O3 -DK"},
	{"unknown", clangStart + "-c a.hip", "-fk# --offload-arch=gfx#x"},
	{"lists", clangStart + "-c a.hip", "--offload=gfx908,mi300x --no-offload=gfx94* --offload-arch=gfx1030 --no-offload-arch=gfx1030"},
	{"rules", clangStart + "a.hip", "-offload=gfx9*,-DK#,-O2,-lk#"},
	{"unmatched-rules", clangStart + "-c a.hip", "-offload=gfx1#*,-DK -Xarch_gfx1030 -DK#"},
	{"idle-rules", clangStart + "-c --offload-host-only", "k#.hip -Xarch_gfx906 -DK -MD -MMD"},
	{"per-input-rules", clangStart + "-c", "k#.hip -DK# -Xarch_gfx906 -UK#"},
	{"dashes", clangStart + "-c --", "k#.hip"},
	{"hipcc", "hipcc --offload=gfx906", "k#.cpp k#.o -lk#"},
	{"ccache", "ccache " + clangStart + "-c a.hip", "-DK# -Xarch_gfx906 -UK#"},
	{"nvcc-inputs", nvccStart + "-rdc=true", "k#.cu k#.o -lk#"},
	{"nvcc-options", nvccStart + "-c a.cu", "-DK# -Id# -Xcompiler -Wk# -Xptxas -v -O2 -gencode=arch=compute_86,code=sm_86"},
	{"nvcc-rules", "nvcc -c a.cu", "--offload=sm_80 -offload=device,-Xptxas,-k#"},
	{"gcc-inputs", gccStart, "-x c k#.c -x none k#.o -lk#"},
	{"gcc-options", gccStart + "a.c", "-DK# -O2 -foffload-options=-lk# -foffload=nvptx-none -foffload-options=nvptx-none=-O3"},
	{"gcc-rules", "gcc -fopenmp a.c", "--offload=gfx90a,sm_80 -offload=amd,-O2,-lk#"},
}

// views are the verbs, each with the line in a response file or a database.
var views = [][2]string{
	{"list", "-### @line"},
	{"plan", "plan @line"},
	{"json", "plan --format=json @line"},
	{"dot", "plan --format=dot @line"},
	{"explain", "explain @line"},
	{"lower", "lower @line"},
	{"diff", "diff @line @other"},
	{"runs-on", "runs-on gfx1100 @line"},
	{"check", "check"},
}

// BenchmarkGrowth reports how many times the CPU time of a whole process grows
// when a line has ten times the repeats. A "status" above 1 means that the line was not answered.
func BenchmarkGrowth(b *testing.B) {
	const repeats = 1000
	dir := b.TempDir()
	offdrv := build(b, dir, "offdrv", ".")
	for _, s := range longLines {
		for _, view := range views {
			b.Run(s.name+"/"+view[0], func(b *testing.B) {
				var ms [2]float64
				for i, n := range [...]int{repeats, 10 * repeats} {
					s.write(b, dir, n)
					ms[i] = cpuTime(b, dir, offdrv, strings.Fields(view[1]))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(ms[1], "cpu-ms")
				b.ReportMetric(ms[1]/ms[0], "x-for-10x")
			})
		}
	}
}

func (s longLine) write(b *testing.B, dir string, repeats int) {
	var line strings.Builder
	line.WriteString(s.start)
	for i := range repeats {
		line.WriteString(" " + strings.ReplaceAll(s.repeated, "#", strconv.Itoa(i)))
	}
	writeFile(b, dir, "line", line.String())
	writeFile(b, dir, "other", strings.Replace(line.String(), " -", " -DOTHER -", 1))
	entry, _ := json.Marshal(map[string]string{"directory": dir, "file": "a.hip", "command": line.String()})
	writeFile(b, dir, "compile_commands.json", fmt.Sprintf("[%s]", entry))
}

// cpuTime returns the least of b.N runs, in milliseconds.
func cpuTime(b *testing.B, dir, program string, args []string) (least float64) {
	for i := range b.N {
		ctx, cancel := context.WithTimeout(b.Context(), 5*time.Minute)
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Dir = dir
		err := cmd.Run()
		if cancel(); cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
			b.Fatal(err)
		}
		b.ReportMetric(float64(cmd.ProcessState.ExitCode()), "status")
		if ms := (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds() * 1e3; i == 0 || ms < least {
			least = ms
		}
	}
	return least
}

//go:build linux

package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// logNoise is what a verbose build prints between its commands. Each line takes a number.
var logNoise = []string{
	"[ 42%%] Building CXX object src/CMakeFiles/core.dir/part%d.cpp.o",
	"-- Looking for include file sys/part%d.h - found",
	"  copying python/package/module%d.py -> build/lib.linux-x86_64-cpython-312/package",
	"/src/include/vector.h:%d:13: warning: comparison of integer expressions of different signedness: 'int' and 'size_t' [-Wsign-compare]",
	"  %d |     for (int i = 0; i < values.size(); ++i) {",
	"      |                     ~~^~~~~~~~~~~~~~~ %d",
	"In file included from /usr/include/c++/13/bits/stl_algobase.h:%d,",
	"ptxas info    : Used %d registers, used 1 barriers, 4096 bytes smem, 380 bytes cmem[0]",
	"ptxas info    : Compiling entry function '_Z6kernelILi%dEEvPfS0_i' for 'sm_80'",
	"2025-01-02T03:04:05.1234567Z #12 45.67 Downloading package-%d-py3-none-any.whl (1.2 MB)",
}

// BenchmarkBesideSed times the check of a log of 200 MB beside "sed -n /nvcc/p".
func BenchmarkBesideSed(b *testing.B) {
	const size = 200e6
	dir := b.TempDir()
	offdrv, _ := buildBoth(b, dir)
	for _, linesPerCommand := range []int{1000, 100} {
		b.Run(fmt.Sprint("1-in-", linesPerCommand), func(b *testing.B) {
			writeLog(b, filepath.Join(dir, "build.log"), size, linesPerCommand)
			t := measure(b, dir, 3, []string{offdrv, "check", "build.log"}, []string{"sed", "-n", "/nvcc/p", "build.log"})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(size/1e3/t[0].ms, "MB/s")
			b.ReportMetric(t[0].megabytes, "offdrv-MB")
			b.ReportMetric(t[0].ms/t[1].ms, "x-sed")
		})
	}
}

func writeLog(b *testing.B, name string, size, linesPerCommand int) {
	f, err := os.Create(name)
	if err != nil {
		b.Fatal(err)
	}
	defer f.Close()
	const command = "cd /build/src && /usr/local/cuda-12.8/bin/nvcc -forward-unknown-to-host-compiler -DUSE_CUDA -I/src/include -O3 -std=c++17 " +
		`"--generate-code=arch=compute_80,code=[compute_80,sm_80]" -x cu -c /src/part%d.cu -o CMakeFiles/core.dir/part%[1]d.cu.o`
	w := bufio.NewWriter(f)
	for i, written := 0, 0; written < size; i++ {
		format := logNoise[i%len(logNoise)]
		if i%linesPerCommand == 0 {
			format = command
		}
		n, _ := fmt.Fprintf(w, format+"\n", i)
		written += n
	}
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
}

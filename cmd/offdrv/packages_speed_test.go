//go:build linux

package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These benchmarks time whole processes. docs/packages.md has their targets.

// verdictOn returns a command that asks about a subject, and fails only if there is no verdict.
func verdictOn(offdrv, subject string) []string {
	return []string{"sh", "-c", `"$0" runs-on t4,a100,h100 "$1"; [ $? -le 1 ]`, offdrv, subject}
}

func reportBeside(b *testing.B, offdrv, tool timing) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(offdrv.ms, "offdrv-ms")
	b.ReportMetric(offdrv.megabytes, "offdrv-MB")
	b.ReportMetric(tool.ms, "tool-ms")
	b.ReportMetric(tool.ms/offdrv.ms, "x-faster")
}

// BenchmarkEnvironment holds a verdict on the folder OFFDRV_BENCH_ENV against cuobjdump on each of its shared libraries.
func BenchmarkEnvironment(b *testing.B) {
	env := os.Getenv("OFFDRV_BENCH_ENV")
	if env == "" {
		b.Skip("set OFFDRV_BENCH_ENV to a conda environment with cuBLAS, NCCL and XGBoost")
	}
	dir := b.TempDir()
	// cuobjdump fails on a library without GPU code, which find ignores.
	loop := []string{"sh", "-c", `command -v cuobjdump && find "$0" -type f -name '*.so*' -exec cuobjdump -lelf -lptx {} \;`, env}
	t := measure(b, dir, 3, verdictOn(build(b, dir, "offdrv", "."), env), loop)
	reportBeside(b, t[0], t[1])
}

// BenchmarkPackage holds a verdict on each of OFFDRV_BENCH_PACKAGES against unpacking it to nowhere.
func BenchmarkPackage(b *testing.B) {
	packages := strings.Fields(os.Getenv("OFFDRV_BENCH_PACKAGES"))
	if len(packages) == 0 {
		b.Skip("set OFFDRV_BENCH_PACKAGES to the absolute paths of large .whl, .conda, .deb or .tar.zst files")
	}
	dir := b.TempDir()
	offdrv := build(b, dir, "offdrv", ".")
	unpackers := map[string]string{
		".whl": `unzip -p "$0"`, ".zip": `unzip -p "$0"`, ".zst": `zstd -dc "$0"`, ".conda": `unzip -p "$0" '*.zst' | zstd -dc`, ".deb": `dpkg-deb --fsys-tarfile "$0"`,
	}
	for _, file := range packages {
		b.Run(filepath.Base(file), func(b *testing.B) {
			unpack := unpackers[filepath.Ext(file)]
			if unpack == "" {
				b.Fatal("no program is known to unpack it")
			}
			t := measure(b, dir, 3, verdictOn(offdrv, file), []string{"sh", "-c", unpack, file})
			reportBeside(b, t[0], t[1])
			b.ReportMetric(t[0].ms/t[1].ms, "x-the-time")
		})
	}
}

// BenchmarkTenTimesTheFiles times a folder and a wheel of 5,000 and of 50,000 files, of which one in fifty has GPU code.
func BenchmarkTenTimesTheFiles(b *testing.B) {
	dir := b.TempDir()
	offdrv := build(b, dir, "offdrv", ".")
	writeFiles(b, filepath.Join(dir, "small"), 5_000)
	writeFiles(b, filepath.Join(dir, "large"), 50_000)
	for _, kind := range [][2]string{{"folder", ""}, {"wheel", ".whl"}} {
		b.Run(kind[0], func(b *testing.B) {
			t := measure(b, dir, 5, verdictOn(offdrv, "small"+kind[1]), verdictOn(offdrv, "large"+kind[1]))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(t[1].ms, "large-ms")
			b.ReportMetric(t[1].megabytes, "large-MB")
			b.ReportMetric(t[1].ms/t[0].ms, "x-the-time")
		})
	}
}

// writeFiles makes a folder, and a wheel of the same files beside it.
func writeFiles(b *testing.B, folder string, count int) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	library, err := os.ReadFile(builtFiles + "/libcuda.so")
	check(err)
	for i := range count {
		inner := filepath.Join(folder, fmt.Sprint("package", i/50))
		if i%50 == 0 {
			check(os.MkdirAll(inner, 0o777))
			writeFile(b, inner, "libkernels.so", string(library))
		} else {
			writeFile(b, inner, fmt.Sprintf("module%d.py", i), strings.Repeat("import os\n", 100))
		}
	}
	wheel, err := os.Create(folder + ".whl")
	check(err)
	defer wheel.Close()
	z := zip.NewWriter(wheel)
	check(z.AddFS(os.DirFS(folder)))
	check(z.Close())
}

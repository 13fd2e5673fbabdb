package build_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/builddiff"
	"github.com/offdrv/offdrv/driver/internal/buildrunson"
	"github.com/offdrv/offdrv/driver/internal/check"
	"github.com/offdrv/offdrv/options/gpu"
)

const clangTargets = "--offload-arch=gfx90a --offload-arch=gfx942 --offload-arch=gfx1100 -x hip"

// largeDatabase returns commands of 40 words and 3 archs, in CMake targets of
// 500 sources. Each has its own files and its own macro, and its number for a # in extra.
func largeDatabase(t testing.TB, commands int, extra string) []byte {
	const flags = `-DA=1 -DB=1 -DC=1 -DD=1 -DE=1 -DF=1 -DG=1 -DNDEBUG -I/project/include -I/project/src -I/project/build/include ` +
		`-I/project/external/a -I/project/external/b -I/project/external/c -I/project/external/d -isystem /opt/rocm/include ` +
		`-O3 -g -std=gnu++17 -fPIC -Wall -Wextra -fvisibility=hidden ` + clangTargets
	entries := make([]map[string]string, commands)
	for i := range entries {
		source, object := fmt.Sprintf("/project/src/k%d.hip", i), fmt.Sprintf("CMakeFiles/lib%d.dir/k%d.hip.o", i/500, i)
		command := fmt.Sprintf(`/usr/bin/clang++ -DUNIT=\"k%d\" %s %s -MD -MT %s -MF %[4]s.d -o %[4]s -c %s`, i, flags,
			strings.ReplaceAll(extra, "#", fmt.Sprint(i)), object, source)
		entries[i] = map[string]string{"directory": "/project/build", "file": source, "command": strings.ReplaceAll(command, "  ", " ")}
	}
	data, err := json.Marshal(entries)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(data []byte) *build.Build {
	return build.New(bytes.NewReader(data), "db.json", build.Config{})
}

const commands = 5000

// measure times a verb, which reports whether its answer is right.
func measure(b *testing.B, name string, right func() bool) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if !right() {
				b.Fatal("the answer is wrong")
			}
		}
		b.ReportMetric(float64(b.N*commands)/b.Elapsed().Seconds(), "commands/s")
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, c := range []struct {
		name, extra string
		findings    int
	}{
		{"sound", "", 0},
		{"mistake", "-fcf-protection", 1},
		{"rule", "-Xarch_gfx90a -DCDNA2", 0},
		{"unshared", "-Xarch_gfx90a -DPART=#", 0},
	} {
		data := largeDatabase(b, commands, c.extra)
		measure(b, c.name, func() bool {
			report, err := check.Audit(open(data), nil)
			return err == nil && report.Offload == commands && len(report.Findings) == c.findings
		})
	}
}

// BenchmarkCheckFamilies gives the same sources, macros and folders to the other compilers.
func BenchmarkCheckFamilies(b *testing.B) {
	for _, c := range []struct{ name, flags string }{
		{"nvcc", `-forward-unknown-to-host-compiler \"--generate-code=arch=compute_80,code=[sm_80]\" -arch=sm_90 -x cu`},
		{"g++", "-fopenmp -foffload=amdgcn-amdhsa -foffload-options=-march=gfx90a -x c++"},
	} {
		data := []byte(strings.NewReplacer("clang++", c.name, "gnu++17", "c++17", clangTargets, c.flags, ".hip", ".cpp").Replace(string(largeDatabase(b, commands, ""))))
		measure(b, c.name, func() bool {
			report, err := check.Audit(open(data), nil)
			return err == nil && report.Offload == commands && len(report.Findings) == 0
		})
	}
}

func BenchmarkVerbs(b *testing.B) {
	data := largeDatabase(b, commands, "")
	moved := bytes.ReplaceAll(largeDatabase(b, commands, "--offload-arch=gfx950"), []byte("/project"), []byte("/elsewhere"))
	measure(b, "runs-on", func() bool {
		subject := open(data)
		return buildrunson.Judge(subject, subject.Entries(), []gpu.ID{{Processor: gpu.Lookup("gfx942")}}).Runs()
	})
	measure(b, "diff-releases", func() bool {
		return builddiff.Variants(open(data), [2]string{}, [2][]string{{"--emulate=22"}, {"--emulate=23"}}).Differs()
	})
	measure(b, "diff-builds", func() bool {
		return builddiff.Builds([2]string{}, [2]*build.Build{open(data), open(moved)}).Differs()
	})
	measure(b, "find", func() bool {
		found, err := open(data).Find("k4999.hip")
		return err == nil && len(found) == 1
	})
}

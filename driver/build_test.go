package driver_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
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

// holding returns a configuration whose only files are some databases, named a, b and so on.
func holding(databases ...[]byte) (c driver.Config) {
	files := fstest.MapFS{}
	for i, data := range databases {
		files[string(rune('a'+i))] = &fstest.MapFile{Data: data}
	}
	c.Settings.Files = files
	return c
}

func open(t testing.TB, data []byte, words ...string) *driver.Subject {
	s, err := driver.Open(append([]string{"a"}, words...), holding(data))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func differ(a, b string, c driver.Config) bool {
	sideA, sideB, err := driver.OpenSides(a, b, nil, c)
	if err != nil {
		return false
	}
	d, err := driver.Diff(sideA, sideB)
	return err == nil && d.Status == report.No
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
			audit, err := driver.Check(open(b, data), driver.CheckOptions{})
			return err == nil && audit.Offload == commands && len(audit.Findings) == c.findings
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
			audit, err := driver.Check(open(b, data), driver.CheckOptions{})
			return err == nil && audit.Offload == commands && len(audit.Findings) == 0
		})
	}
}

func BenchmarkVerbs(b *testing.B) {
	data := largeDatabase(b, commands, "")
	moved := bytes.ReplaceAll(largeDatabase(b, commands, "--offload-arch=gfx950"), []byte("/project"), []byte("/elsewhere"))
	measure(b, "runs-on", func() bool {
		verdict, err := driver.RunsOn(open(b, data), "gfx942", driver.RunsOnOptions{})
		return err == nil && verdict.Status == report.Yes
	})
	inBuild := holding(data)
	inBuild.Build = "a"
	measure(b, "diff-releases", func() bool { return differ("--emulate=22", "--emulate=23", inBuild) })
	measure(b, "diff-builds", func() bool { return differ("a", "b", holding(data, moved)) })
	measure(b, "find", func() bool { return open(b, data, "k4999.hip").Kind() == "command" })
}

func TestFilesKeepTheOrderOfTheDatabase(t *testing.T) {
	const commands = 1281
	audit, err := driver.Check(open(t, largeDatabase(t, commands, "-fcf-protection")), driver.CheckOptions{})
	if err != nil || len(audit.Findings) != 1 || len(audit.Findings[0].Files) != commands {
		t.Fatalf("got %+v, %v", audit, err)
	}
	for i, file := range audit.Findings[0].Files {
		if want := fmt.Sprintf("/project/src/k%d.hip", i); file.Name != want {
			t.Fatalf("file %d is %s, want %s", i, file.Name, want)
		}
	}
}

package ninja

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// syntax has the corners of the language, which generators seldom write.
const syntax = "# a comment that ends in $\nflags = early\r\ndotted.name = dot\nsame = $flags$ ${dotted.name}$:$$ $\n    joined $$\n" + `
rule cc
  # a comment among the variables
  command = cc $flags $same $description $in -o $out$flags.x
  description = of-rule-$local
pool slow
  depth = 2
build a$ b.o c$:d.o | implicit.o: cc ./x/../it's.c $
    é.c | header.h || order |@ check
  flags = $flags own
  local = [$flags]
  pool = slow
build $local/e.o: cc e.c
  local = folder
build | only-implicit: cc || order
build no-input: cc
build check: cc |@ order
build all: phony a$ b.o
include same.ninja
subninja own.ninja
build plain.o: cc plain.c
flags = late
default all
`

// extension has the form of what PyTorch's extensions generate.
const extension = `ninja_required_version = 1.3
nvcc = nvcc
gpu_flags = --compiler-options ''"'"'-fPIC'"'"'' -gencode=arch=compute_80,code=sm_80
empty = 

rule gpu
  depfile = $out.d
  command = $nvcc --dependency-output $out.d -c $in -o $out $gpu_flags $empty



rule link
  command = c++ $in -shared -o $out

build /tmp/k.cuda.o: gpu /src/k.cu
build _C.so: link /tmp/k.cuda.o
`

const cmakeLists = `cmake_minimum_required(VERSION 3.21)
project(p C)
add_library(k STATIC "k 1.c")
add_executable(app m.c)
target_compile_definitions(app PRIVATE "A=\"x y\"" "B=$5")
target_link_libraries(app k)
add_custom_command(TARGET app POST_BUILD COMMAND echo "a: b")
`

var projects = map[string]struct {
	generate []string
	files    map[string]string
}{
	"syntax": {nil, map[string]string{
		"build/build.ninja": syntax,
		"build/same.ninja":  "same = included\nrule link\n  command = ld @$out.rsp -o $out\n  rspfile = $out.rsp\n  rspfile_content = $in_newline $libs\n",
		"build/own.ninja":   "flags = own-scope\ndescription = of-file\nbuild s.o: cc s.c\nbuild t.o: cc t.c\n  x = 1\nbuild app: link s.o t.o\n  libs = -lm\n",
	}},
	"extension":    {nil, map[string]string{"build/build.ninja": extension}},
	"cmake":        {[]string{"cmake", "-GNinja", "-Bbuild", "-DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON"}, map[string]string{"CMakeLists.txt": cmakeLists}},
	"multi-config": {[]string{"cmake", "-GNinja Multi-Config", "-Bbuild"}, map[string]string{"CMakeLists.txt": cmakeLists}},
	"meson": {[]string{"meson", "setup", "build"}, map[string]string{
		"meson.build": "project('p', 'c')\nexecutable('app', 'm.c', c_args: '-DA=\"x $y\"', link_with: static_library('k', 'k 1.c'))\n",
	}},
}

// runIn skips the test if the program is missing, unless the tools are required.
func runIn(t *testing.T, dir string, words ...string) []byte {
	if _, err := exec.LookPath(words[0]); err != nil && os.Getenv("OFFDRV_TEST_REQUIRE_TOOLS") == "" {
		t.Skipf("%s is not installed; .ci/run installs it", words[0])
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", words[0], err, output)
	}
	return output
}

func TestEntriesAreThoseOfNinja(t *testing.T) {
	for name, project := range projects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			project.files["m.c"], project.files["k 1.c"], project.files["build/.keep"] = "", "", ""
			for name, text := range project.files {
				name = filepath.Join(dir, name)
				if os.MkdirAll(filepath.Dir(name), 0o777) != nil || os.WriteFile(name, []byte(text), 0o666) != nil {
					t.Fatal("cannot write", name)
				}
			}
			if project.generate != nil {
				runIn(t, dir, project.generate...)
			}
			compareWithNinja(t, filepath.Join(dir, "build"))
		})
	}
}

func compareWithNinja(t *testing.T, dir string) {
	var want []build.Entry
	if err := json.Unmarshal(runIn(t, dir, "ninja", "-t", "compdb", "-x"), &want); err != nil || len(want) == 0 {
		t.Fatal("ninja lists nothing:", err)
	}
	f, err := input.Look(dir, input.Config{})
	if err != nil {
		t.Fatal(err)
	}
	b, err := Open(f, input.Config{})
	if err != nil {
		t.Fatal(err)
	}
	describe := func(e build.Entry) string { return e.File + " -> " + e.Output + ": " + *e.Command }
	for e := range b.Entries() {
		if len(want) == 0 || describe(e) != describe(want[0]) {
			t.Fatalf("got %s\nwant the first of %d: %s", describe(e), len(want), describe(append(want, e)[0]))
		}
		want = want[1:]
	}
	if len(want) > 0 || b.Err() != nil {
		t.Errorf("%d entries are missing: %v", len(want), b.Err())
	}
}

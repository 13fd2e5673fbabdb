package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/report"
)

// calls returns a use of every verb on a command. The command is also the one
// entry of compile_commands.json. run is left out: it is lower, and then a process.
func calls(command []string) [][]string {
	all := [][]string{
		{"check", "."}, {"check", "--format=json", "--runs-on=gfx90a,sm_80", "."}, {"check", "--format=sarif", "."},
		{"runs-on", "gfx90a", "."}, {"explain", "--build=.", "a.hip"}, {"diff", "-O1", "-O2", "--build=."}, {"diff", ".", "."},
		{"images", "--format=json", "f"}, {"runs-on", "sm_80", "f"}, {"diff", "f", "f"},
	}
	for _, verb := range []string{
		"", "-###", "-ccc-print-phases", "-ccc-print-bindings", "plan --format=json", "plan --format=dot", "plan --format=mermaid",
		"explain", "explain --format=json", "explain --only=O", "runs-on gfx90a", "runs-on sm_80", "lower", "gpus",
		"diff --emulate=22 --emulate=23", "diff --format=json --emulate=nvcc-12.4 --emulate=gcc-14",
	} {
		all = append(all, slices.Concat(strings.Fields(verb), command))
	}
	return all
}

// leavesFolder matches paths that could name a file which the test did not write.
var leavesFolder = regexp.MustCompile(`(^|[^.])/|\.\.|\\`)

// checkVerbs requires every verb to answer, in well-formed JSON where that is
// asked for, and with none of the input's escape codes. Every file holds text.
func checkVerbs(t *testing.T, command []string, text string) {
	if leavesFolder.MatchString(strings.Join(command, " ")) || leavesFolder.MatchString(text) {
		t.Skip()
	}
	t.Chdir(t.TempDir())
	database, _ := json.Marshal([]map[string]any{{"directory": ".", "file": "a.hip", "arguments": command}})
	for name, data := range map[string]string{"f": text, "f.yaml": text, "compile_commands.json": string(database)} {
		if err := os.WriteFile(name, []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range calls(command) {
		var stdout, stderr bytes.Buffer
		e := &env{stdout: bufio.NewWriter(&stdout), stderr: bufio.NewWriter(&stderr)}
		status := e.statusOf(e.dispatch(args))
		e.stdout.Flush()
		e.stderr.Flush()
		asJSON := len(args) > 1 && (args[1] == "--format=json" || args[1] == "--format=sarif")
		switch {
		case report.Status(status) == report.Unknown && stderr.Len()+stdout.Len() == 0:
			t.Errorf("%q fails with no message", args)
		case asJSON && stdout.Len() > 0 && !json.Valid(stdout.Bytes()) && !slices.ContainsFunc(command, isOwnFlag):
			t.Errorf("%q writes bad JSON:\n%s", args, &stdout)
		case len(args) > 0 && args[0] != "lower" && bytes.Contains(stdout.Bytes(), []byte("\x1b")) || bytes.Contains(stderr.Bytes(), []byte("\x1b")):
			t.Errorf("%q writes an escape code:\n%q\n%q", args, &stdout, &stderr)
		}
	}
}

// isOwnFlag reports whether a word may change what a verb writes.
func isOwnFlag(word string) bool {
	return strings.HasPrefix(word, "--format") || word == "-h" || word == "--help" || word == "--version"
}

// FuzzVerbs varies the bytes of a command, whose words are parted by spaces, and of the files that it names.
func FuzzVerbs(f *testing.F) {
	f.Add("clang++ --config=./f --offload-arch=gfx90a a.hip", "$-O2")
	f.Add("clang++ --config=./f -c a.hip", "--native")
	f.Add("clang++ --config=./f -c a.hip --offload-arch=native", "--native=gfx90a")
	f.Add("ccache hipcc @f -c a.hip -D\x1b[31m -o \x1b[2J.o", "--offload-arch=gfx90a -Xarch_gfx90a -I\x1b[1m")
	f.Add("nvcc --options-file f -c a.cu -Xcompiler -D\x1b[31m", "-gencode arch=compute_80,code=[sm_80,compute_80] -rdc=true")
	f.Add("gcc-14 -fopenmp @f a.c -foffload-options=-D\x1b[31m", "-foffload=amdgcn-amdhsa=-march=gfx90a")
	f.Add("c++ -fopenmp a.c --offload=lab --offload-options=f.yaml", "aliases: {lab: [gfx90a, compute_80]}\noptions: {lab: -g}")
	f.Add("\x1b[31mcc --offload-arch=\x1b[0m \x1b.hip", " \"clang\" \"-cc1\" \"\x1b\"")
	f.Add("@f", "icpx -fsycl a.cpp")
	f.Fuzz(func(t *testing.T, line, text string) { checkVerbs(t, strings.Split(line, " "), text) })
}

// meetingWords are those of every compiler that change a plan. Random bytes would seldom spell two at once.
var meetingWords = strings.Fields(`
	clang++ clang-17 hipcc nvcc gcc gfortran-12 cc icpx a.hip a.cu a.c a.f90 a.o liba.a a.ptx - -- -c -S -E -M -shared -o -x
	@f --config=./f --offload-options=f -optf --emulate=20 --emulate=nvcc-12.0 --emulate=gcc-13 --native=gfx90a,sm_80 --native
	--offload=gfx90a --offload=compute_80,h100 --offload=cdna2 --no-offload=all -offload=gfx90a,-O3 -offload=device,-lm -offload=nvidia,-g
	--offload-arch=gfx90a:xnack+,gfx1100 --offload-arch=sm_80 --offload-arch=native -Xarch_device -Xarch_host -Xarch_gfx90a -fgpu-rdc --hip-link
	-fopenmp -fopenacc -fsycl -O2 -g -ffast-math -flto -save-temps --offload-device-only --genco -lm $-O2 $-lm
	-arch=sm_80 -arch=all -arch=native -arch=compute_90a -code=sm_80,lto_80 -gencode=arch=compute_75,code=sm_75 -dc -dlink -dlto -lib -ptx
	-cubin -fatbin -rdc=true --use_fast_math -Xcompiler -Xptxas -G -foffload=disable -foffload=nvptx-none -foffload=default
	-foffload=amdgcn-amdhsa=-march=gfx908 -foffload-options=-march=sm_80 -foffload-options=nvptx-none=-latomic`)

// FuzzVerbWords varies which words meet, on the line and in a file: each byte picks one.
func FuzzVerbWords(f *testing.F) {
	r := rand.New(rand.NewPCG(9, 10))
	some := func(n int) (picks []byte) {
		for range r.IntN(n) {
			picks = append(picks, byte(r.IntN(len(meetingWords))))
		}
		return picks
	}
	for range 20 {
		f.Add(append([]byte{byte(r.IntN(8)), byte(8 + r.IntN(5))}, some(8)...), some(4))
	}
	f.Fuzz(func(t *testing.T, line, file []byte) { checkVerbs(t, picked(line), strings.Join(picked(file), "\n")) })
}

func picked(picks []byte) (words []string) {
	for _, pick := range picks {
		words = append(words, meetingWords[int(pick)%len(meetingWords)])
	}
	return words
}

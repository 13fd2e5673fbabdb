package main

import (
	"encoding/json"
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

	"github.com/offdrv/offdrv/options/gpu"
)

var (
	buildSeed  = flag.Uint64("verdicts.seed", 1, "the seed of the random real builds")
	buildCount = flag.Int("verdicts.builds", 3, "how many of them each compiler makes")
)

// TestVerdictsOfRealBuilds builds small libraries with random archs. For every GPU, runs-on of the
// commands, runs-on of the library, and what the vendor's tool shows of it must agree on whether it runs.
func TestVerdictsOfRealBuilds(t *testing.T) {
	for i, compiler := range []struct {
		name     string
		programs []string
		build    func(*randomBuild) func(*gpu.Processor) bool
	}{
		{"nvcc", []string{"nvcc", "cuobjdump", "g++-12", "ar"}, (*randomBuild).withNVCC},
		{"clang-cuda", append(llvm("clang++"), "ptxas", "fatbinary", "cuobjdump", "ar"), (*randomBuild).withClangForCUDA},
		{"clang-hip", append(llvm("clang++", "lld", "clang-offload-bundler", "llvm-objdump"), "ar"), (*randomBuild).withClangForHIP},
	} {
		for n := range *buildCount {
			t.Run(fmt.Sprintf("%s/%d", compiler.name, n), func(t *testing.T) {
				need(t, compiler.programs...)
				t.Parallel()
				b := &randomBuild{T: t, Rand: rand.New(rand.NewPCG(*buildSeed, uint64(i<<32+n))), dir: t.TempDir()}
				b.compare(compiler.build(b))
			})
		}
	}
}

// A randomBuild runs commands in a folder, and records them. Its result is builtLibrary.
type randomBuild struct {
	*testing.T
	*rand.Rand
	dir      string
	settings []string
	entries  []map[string]any
}

const builtLibrary = "libk.so"

func (b *randomBuild) tool(words ...string) string {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "PATH="+llvmFolder+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, output)
	}
	return string(output)
}

// step runs a command of the build.
func (b *randomBuild) step(input, output, line string) {
	b.Log(line)
	words := strings.Fields(line)
	b.tool(words...)
	b.entries = append(b.entries, map[string]any{"directory": b.dir, "file": input, "output": output, "arguments": words})
}

func (b *randomBuild) write(name, text string) {
	if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
}

// some returns one to three of a list, in its order.
func (b *randomBuild) some(list ...string) (chosen []string) {
	places := b.Perm(len(list))[:1+b.IntN(3)]
	slices.Sort(places)
	for _, i := range places {
		chosen = append(chosen, list[i])
	}
	return chosen
}

// compile builds one or two sources with a kernel each. Three could look like a library that chooses its
// kernels by GPU. The sources often share their archs, as in a healthy build, and may go into an archive.
func (b *randomBuild) compile(suffix, source, command string, archs func() string) (objects []string, inputs, lastArchs string) {
	lastArchs = archs()
	for i := range 1 + b.IntN(2) {
		name, object := fmt.Sprintf("k%d%s", i, suffix), fmt.Sprintf("k%d.o", i)
		if b.IntN(2) == 0 {
			lastArchs = archs()
		}
		b.write(name, fmt.Sprintf(source, i))
		b.step(name, object, fmt.Sprintf("%s %s %s -o %s", command, lastArchs, name, object))
		objects = append(objects, object)
	}
	inputs = strings.Join(objects, " ")
	if b.IntN(3) == 0 {
		b.step(objects[0], "libparts.a", "ar rc libparts.a "+inputs)
		inputs = "libparts.a"
	}
	return objects, inputs, lastArchs
}

func (b *randomBuild) hostLink(linker, inputs string) {
	b.step(strings.Fields(inputs)[0], builtLibrary, fmt.Sprintf("%s -shared -Wl,--whole-archive %s -Wl,--no-whole-archive -o %s", linker, inputs, builtLibrary))
}

// release finds a tool's version.
func (b *randomBuild) release(program string) string {
	return regexp.MustCompile(`(?:release|clang version) (\d+\.\d+)`).FindStringSubmatch(b.tool(program, "--version"))[1]
}

func (b *randomBuild) compare(shown func(*gpu.Processor) bool) {
	database, _ := json.Marshal(b.entries)
	b.write("commands.json", string(database))
	hardware := slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool { return !p.IsHardware() })
	ofCommands, ofFile := b.verdicts(hardware, "commands.json"), b.verdicts(hardware, builtLibrary)
	for i, p := range hardware {
		commands, file := ofCommands[i].Verdict, ofFile[i].Verdict
		if want := shown(p); (commands == "runs") != want || (file == "runs") != want || commands == "unknown" || file == "unknown" {
			b.Errorf("%s: the commands give %q, the file %q, and by the vendor's tool it is %v that it runs", p.Name, commands, file, want)
		}
	}
}

func (b *randomBuild) verdicts(hardware []*gpu.Processor, subject string) []struct{ Verdict string } {
	var names []string
	for _, p := range hardware {
		names = append(names, p.Name)
	}
	cmd := exec.Command("offdrv", slices.Concat(b.settings, []string{"runs-on", "--format=json", strings.Join(names, ","), subject})...)
	cmd.Dir = b.dir
	output, _ := cmd.Output() // the status is 1, since no code runs on every GPU
	var document struct{ GPUs []struct{ Verdict string } }
	if err := json.Unmarshal(output, &document); err != nil || len(document.GPUs) != len(hardware) {
		b.Fatalf("runs-on %s: %v\n%s", subject, err, output)
	}
	return document.GPUs
}

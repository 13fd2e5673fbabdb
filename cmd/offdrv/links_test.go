package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
)

// A shellBuild is a folder in which shell lines are really run.
type shellBuild struct {
	*testing.T
	dir string
}

func newShellBuild(t *testing.T, files map[string]string) shellBuild {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if name = filepath.Join(dir, name); err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o777)
		}
		if err == nil {
			err = os.WriteFile(name, []byte(text), 0o666)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return shellBuild{t, dir}
}

func (b shellBuild) try(line string) (string, error) {
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "PATH="+llvmFolder+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (b shellBuild) run(line string) string {
	b.Helper()
	output, err := b.try(line)
	if err != nil {
		b.Fatalf("%s: %v\n%s", line, err, output)
	}
	return output
}

func (b shellBuild) open(words ...string) *driver.Subject {
	b.Helper()
	var c driver.Config
	c.Settings.Dir = b.dir
	s, err := driver.Open(words, c)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.Close() })
	return s
}

func (b shellBuild) runsOn(gpu, name string) report.Status {
	b.Helper()
	verdict, err := driver.RunsOn(b.open(name), gpu, driver.RunsOnOptions{})
	if err != nil {
		b.Fatal(err)
	}
	return verdict.Status
}

// checkLinks runs the compiles once, and then each list of steps, which ends in a link of app. offdrv must
// say that app runs if it links and has both kernels, and otherwise that it does not.
func (b shellBuild) checkLinks(gpu, listKernels string, compiles []string, links ...string) {
	b.run(strings.Join(compiles, "\n"))
	for _, steps := range links {
		var entries []map[string]string
		for _, line := range append(compiles[:len(compiles):len(compiles)], strings.Split(steps, "\n")...) {
			entries = append(entries, map[string]string{"directory": b.dir, "command": line})
		}
		data, _ := json.Marshal(entries)
		if err := os.WriteFile(filepath.Join(b.dir, "steps.json"), data, 0o666); err != nil {
			b.Fatal(err)
		}
		output, err := b.try("rm -f app app.*\n" + steps + "\n" + listKernels)
		want := report.No
		if err == nil && strings.Contains(output, "first_kernel") && strings.Contains(output, "second_kernel") {
			want = report.Yes
		}
		if got := b.runsOn(gpu, "steps.json"); got != want {
			b.Errorf("the status is %d, want %d, for\n%s\nwhich really gives %v\n%s", got, want, steps, err, output)
		}
	}
}

func TestRealLinksOfNVCC(t *testing.T) {
	need(t, "nvcc", "cuobjdump", "g++", "ar", "ld")
	t.Parallel()
	b := newShellBuild(t, map[string]string{
		"k.cu": "__global__ void first_kernel() {}\nvoid go() { first_kernel<<<1, 1>>>(); }\n",
		"m.cu": "__global__ void second_kernel() {}\nvoid go();\nint main() { second_kernel<<<1, 1>>>(); go(); }\n",
	})
	program, _ := exec.LookPath("nvcc")
	toolkit := filepath.Dir(filepath.Dir(program))
	nvcc, host := "nvcc -arch=sm_80 -o app ", "g++ -o app "
	runtime := " -L" + toolkit + "/lib -L" + toolkit + "/lib64 -lcudadevrt -lcudart_static -ldl -lrt -lpthread"
	b.checkLinks("a100", "cuobjdump -symbols app", []string{"nvcc -arch=sm_80 -dc k.cu m.cu", `ar rc "libk.a" 'k.o'`},
		host+"m.o -L. -lk"+runtime,
		nvcc+"m.o -L. -lk",
		nvcc+"m.o -L. -l:libk.a",
		nvcc+"m.o -Xlinker --whole-archive libk.a -Xlinker --no-whole-archive",
		nvcc+"m.o -Xlinker --whole-archive,libk.a,--no-whole-archive",
		"ld -r --whole-archive libk.a -o one.o\n"+nvcc+"m.o one.o",
		"ld -r k.o m.o -o two.o\n"+nvcc+"two.o",
		"nvcc -arch=sm_80 -dlink m.o -o link.o\n"+host+"m.o link.o libk.a"+runtime,
		"nvcc -arch=sm_80 -dlink m.o -L. -lk -o link.o\n"+host+"m.o link.o libk.a"+runtime,
		"nvcc -arch=sm_80 -dlink m.o k.o\nld -r m.o k.o a_dlink.o -o all.o\n"+host+"all.o"+runtime,
		"nvcc -arch=sm_80 -r m.o k.o -o part.o\n"+host+"part.o"+runtime,
		"nvcc -arch=sm_80 -r m.o k.o -o part.o\n"+nvcc+"part.o",
	)
}

func TestRealLinksOfClang(t *testing.T) {
	need(t, append(llvm("clang++", "lld", "clang-linker-wrapper", "llvm-objdump", "llvm-nm"), "ar", "ld")...)
	const launch = "struct dim3 { unsigned x, y, z; };\n" +
		"extern \"C\" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);\n"
	for _, driver := range []string{"--offload-new-driver", "--no-offload-new-driver"} {
		t.Run(driver, func(t *testing.T) {
			t.Parallel()
			b := newShellBuild(t, map[string]string{
				"k.hip": launch + "__attribute__((global)) void first_kernel() {}\nvoid go() {}\n",
				"m.hip": launch + "__attribute__((global)) void second_kernel() {}\nvoid go();\nint main() { go(); }\n",
			})
			clang := llvm("clang++")[0] + " --offload-arch=gfx90a -fgpu-rdc -nogpuinc -nogpulib " + driver
			// No HIP runtime is installed.
			const output = " -Wl,--unresolved-symbols=ignore-all -o app "
			link := clang + " --hip-link -no-hip-rt" + output
			b.checkLinks("gfx90a", "llvm-objdump --offloading app && llvm-nm app.*gfx90a", []string{clang + " -c k.hip m.hip", "ar rc libk.a k.o"},
				"c++"+output+"m.o -L. -lk",
				link+"m.o -L. -lk",
				link+"m.o -L. -l:libk.a",
				link+"m.o -L. -Wl,-lk",
				link+"m.o -Wl,--whole-archive libk.a -Wl,--no-whole-archive",
				link+"m.o -Wl,--whole-archive,libk.a,--no-whole-archive",
				"ld -r k.o -o one.o\n"+link+"m.o one.o",
				"ld -r k.o m.o -o two.o\n"+link+"two.o",
				clang+" --hip-link -no-hip-rt -nostdlib -r k.o m.o -o part.o\nc++"+output+"part.o",
			)
		})
	}
}
